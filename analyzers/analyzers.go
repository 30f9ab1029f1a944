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

// New returns one analyzer for each enabled rule. They share one analysis of each package.
func New(set Settings) []*analysis.Analyzer {
	shared := newShared(set)
	var all []*analysis.Analyzer
	for _, name := range finding.Rules {
		if set.Enabled(name) {
			all = append(all, newRule(name, shared))
		}
	}
	return all
}

func newRule(name string, shared *analysis.Analyzer) *analysis.Analyzer {
	page, _ := docs.Rule(name)
	return &analysis.Analyzer{
		Name:     name,
		Doc:      page.Summary + "\n\n" + page.Markdown,
		Requires: []*analysis.Analyzer{shared},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, d := range pass.ResultOf[shared].([]analysis.Diagnostic) {
				if d.Category == name {
					pass.Report(d)
				}
			}
			return nil, nil
		},
	}
}
