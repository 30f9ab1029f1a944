package analyzers_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/retrylint/retrylint/analyzers"
	"github.com/retrylint/retrylint/internal/testmodule"
)

// report is a diagnostic with the package that it was found in.
type report struct {
	analysis.Diagnostic
	pkg *packages.Package
}

// analyse runs every rule on packages, which must compile, and groups the findings by the module's top folders.
func analyse(t *testing.T, module string, patterns ...string) map[string][]report {
	t.Helper()
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: module}, patterns...)
	require.NoError(t, err)
	require.NotEmpty(t, pkgs)
	require.Zero(t, packages.PrintErrors(pkgs))
	graph, err := checker.Analyze([]*analysis.Analyzer{combined(analyzers.Settings{})}, pkgs, nil)
	require.NoError(t, err)
	for action := range graph.All() {
		require.NoError(t, action.Err, action.Package.PkgPath)
	}
	found := map[string][]report{}
	for _, action := range graph.Roots {
		folder, _, _ := strings.Cut(strings.TrimPrefix(action.Package.PkgPath, action.Package.Module.Path+"/"), "/")
		for _, d := range action.Diagnostics {
			found[folder] = append(found[folder], report{d, action.Package})
		}
	}
	return found
}

// countByRule returns how many findings each rule has.
func countByRule(reports []report) map[string]int {
	counts := map[string]int{}
	for _, r := range reports {
		counts[r.Category]++
	}
	return counts
}

// writeModule returns the folder of a new module, example.com/app, that holds the files.
func writeModule(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	testmodule.Write(t, dir, map[string]string{"go.mod": "module example.com/app\n\ngo 1.26\n"})
	testmodule.Write(t, dir, files)
	return dir
}

// source returns a Go file that imports those of the given packages which its code uses.
func source(pkg, code string, imports ...string) string {
	header := "package " + pkg + "\n"
	for _, spec := range imports {
		if name := spec[strings.LastIndexByte(strings.TrimSuffix(spec, "/v2"), '/')+1:]; strings.Contains(code, strings.TrimSuffix(name, "/v2")+".") {
			header += "import \"" + spec + "\"\n"
		}
	}
	return header + code + "\n"
}
