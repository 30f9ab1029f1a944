package analyzers_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/retrylint/retrylint/analyzers"
	"github.com/retrylint/retrylint/internal/settings"
	"github.com/retrylint/retrylint/internal/testmodule"
)

// TestFixtures runs every rule on every folder of testdata. A finding is expected as: // want `^rule: message`.
// A folder may have settings, or be a module, of its own.
func TestFixtures(t *testing.T) {
	root := analysistest.TestData()
	entries, err := os.ReadDir(root)
	require.NoError(t, err)
	var plain []string
	for _, entry := range entries {
		name := entry.Name()
		dir, pattern := filepath.Join(root, name), "./"+name+"/..."
		switch file := filepath.Join(dir, ".retrylint.yml"); {
		case exists(file):
			set, err := settings.Load(file)
			require.NoError(t, err)
			runFixtures(t, name, root, set, pattern)
		case exists(filepath.Join(dir, "go.mod")):
			runFixtures(t, name, dir, analyzers.Settings{}, "./...")
		case entry.IsDir():
			plain = append(plain, pattern)
		}
	}
	runFixtures(t, "defaults", root, analyzers.Settings{}, plain...)
}

func runFixtures(t *testing.T, name, module string, set analyzers.Settings, patterns ...string) {
	t.Run(name, func(t *testing.T) {
		testmodule.Download(t, module)
		analysistest.Run(t, module, combined(analyzers.New(set)), patterns...)
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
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
