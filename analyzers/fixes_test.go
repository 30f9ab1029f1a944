package analyzers_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/retrylint/retrylint/internal/testmodule"
)

// TestEachFixCompilesAndCures applies each fix that the fixtures are offered to a copy of its package.
func TestEachFixCompilesAndCures(t *testing.T) {
	module := t.TempDir()
	require.NoError(t, os.CopyFS(module, os.DirFS(analysistest.TestData())))
	testmodule.Download(t, module)

	type attempt struct {
		report
		before map[string]int
	}
	attempts, fixed := map[string]attempt{}, map[string]bool{}
	for _, reports := range analyse(t, module, "./...") {
		for _, r := range reports {
			for _, fix := range r.SuggestedFixes {
				folder := fmt.Sprint("fixed", len(attempts))
				writeFixed(t, filepath.Join(module, folder), r, fix)
				inPackage := slices.DeleteFunc(slices.Clone(reports), func(other report) bool { return other.pkg != r.pkg })
				attempts[folder], fixed[r.Category] = attempt{r, countByRule(inPackage)}, true
			}
		}
	}
	require.Subset(t, slices.Collect(maps.Keys(fixed)), []string{"deadlinereset", "idempotencykey", "retrybackoff", "retrycancel", "retryjitter"})

	found := analyse(t, module, "./fixed...")
	for folder, a := range attempts {
		position, after := a.pkg.Fset.Position(a.Pos), countByRule(found[folder])
		assert.Less(t, after[a.Category], a.before[a.Category], "%s is not cured at %s", a.Category, position)
		for rule, count := range after {
			assert.LessOrEqual(t, count, a.before[rule], "the fix at %s trips %s", position, rule)
		}
	}
}

func writeFixed(t *testing.T, dir string, r report, fix analysis.SuggestedFix) {
	t.Helper()
	edits := slices.SortedStableFunc(slices.Values(fix.TextEdits), func(a, b analysis.TextEdit) int { return int(a.Pos - b.Pos) })
	for _, syntax := range r.pkg.Syntax {
		file := r.pkg.Fset.File(syntax.Pos())
		text, err := os.ReadFile(file.Name())
		require.NoError(t, err)
		for _, edit := range slices.Backward(edits) {
			if r.pkg.Fset.File(edit.Pos) == file {
				text = slices.Replace(text, file.Offset(edit.Pos), file.Offset(max(edit.Pos, edit.End)), edit.NewText...)
			}
		}
		testmodule.Write(t, dir, map[string]string{filepath.Base(file.Name()): string(text)})
	}
}
