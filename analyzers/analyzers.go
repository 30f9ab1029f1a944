// Package analyzers provides retrylint's rules as go/analysis analyzers.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/retrylint/retrylint/docs"
	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/settings"
)

// Settings has the keys of .retrylint.yml. The zero value is the default.
type Settings = settings.Settings

// A Filter may change a diagnostic, whose Category is its rule, and says whether it is reported.
type Filter func(*analysis.Pass, *analysis.Diagnostic) bool

// New returns one analyzer for each enabled rule. They share one analysis of each package.
func New(set Settings) []*analysis.Analyzer {
	return NewFiltered(set, func(*analysis.Pass, *analysis.Diagnostic) bool { return true })
}

// NewFiltered is New with each diagnostic passed through a filter.
func NewFiltered(set Settings, keep Filter) []*analysis.Analyzer {
	shared := newShared(set)
	var all []*analysis.Analyzer
	for _, name := range finding.Rules {
		if set.Enabled(name) {
			all = append(all, newRule(name, shared, keep))
		}
	}
	return all
}

func newRule(name string, shared *analysis.Analyzer, keep Filter) *analysis.Analyzer {
	page, _ := docs.Rule(name)
	return &analysis.Analyzer{
		Name:     name,
		Doc:      page.Summary + "\n\n" + page.Markdown,
		Requires: []*analysis.Analyzer{shared},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, d := range pass.ResultOf[shared].([]analysis.Diagnostic) {
				if d.Category == name && keep(pass, &d) {
					pass.Report(d)
				}
			}
			return nil, nil
		},
	}
}
