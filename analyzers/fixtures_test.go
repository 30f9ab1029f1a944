package analyzers_test

import (
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/retrylint/retrylint/analyzers"
	"github.com/retrylint/retrylint/internal/testmodule"
)

// TestFixtures runs every rule on every folder of testdata. A finding is expected as: // want `^rule: message`.
func TestFixtures(t *testing.T) {
	dir := analysistest.TestData()
	testmodule.Download(t, dir)
	analysistest.Run(t, dir, combined(analyzers.New(analyzers.Settings{})), "./...")
}

// combined joins the rules into one analyzer, because analysistest loads the module anew for each, which is slow.
func combined(rules []*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     "retrylint",
		Doc:      "runs every rule",
		Requires: rules[0].Requires,
		Run: func(pass *analysis.Pass) (any, error) {
			for _, rule := range rules {
				named := *pass
				named.Report = func(d analysis.Diagnostic) {
					d.Message = rule.Name + ": " + d.Message
					pass.Report(d)
				}
				if _, err := rule.Run(&named); err != nil {
					return nil, err
				}
			}
			return nil, nil
		},
	}
}
