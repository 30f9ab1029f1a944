package analyzers_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/retrylint/retrylint/analyzers"
	"github.com/retrylint/retrylint/internal/files"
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
		case files.Exists(file):
			set, err := settings.Load(file)
			require.NoError(t, err)
			runFixtures(t, name, root, set, pattern)
		case files.Exists(filepath.Join(dir, "go.mod")):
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
		analysistest.Run(t, module, combined(set), patterns...)
	})
}

// combined joins the rules into one analyzer, because analysistest loads the module anew for each, which is slow.
func combined(set analyzers.Settings) *analysis.Analyzer {
	rules := analyzers.NewFiltered(set, func(_ *analysis.Pass, d *analysis.Diagnostic) bool {
		d.Message = d.Category + ": " + d.Message
		return true
	})
	return &analysis.Analyzer{
		Name:     "retrylint",
		Doc:      "runs every rule",
		Requires: rules[0].Requires,
		Run: func(pass *analysis.Pass) (any, error) {
			for _, rule := range rules {
				if _, err := rule.Run(pass); err != nil {
					return nil, err
				}
			}
			return nil, nil
		},
	}
}
