package analyzers

import (
	"go/token"
	"go/types"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/summary"
)

func names(all []*analysis.Analyzer) []string {
	var names []string
	for _, analyzer := range all {
		names = append(names, analyzer.Name)
	}
	return names
}

func TestNewReturnsTheEnabledRules(t *testing.T) {
	all := New(Settings{})
	require.NoError(t, analysis.Validate(all))
	assert.Equal(t, finding.Rules, names(all))

	fewer := names(New(Settings{Disable: []string{finding.RetryCap}}))
	assert.Len(t, fewer, len(all)-1)
	assert.NotContains(t, fewer, finding.RetryCap)
}

func TestSourceOf(t *testing.T) {
	for name, test := range map[string]struct {
		module *analysis.Module
		want   summary.Source
	}{
		"own":                   {&analysis.Module{Path: "example.com/app"}, summary.Source{Path: "example.com/app/api", Module: "example.com/app"}},
		"own with no dot":       {&analysis.Module{Path: "app"}, summary.Source{Path: "app/api", Module: "app"}},
		"dependency":            {&analysis.Module{Path: "example.com/lib", Version: "v1.0.0"}, summary.Source{Path: "example.com/lib", Module: "example.com/lib", Dependency: true}},
		"standard":              {&analysis.Module{}, summary.Source{Path: "net/http", Standard: true}},
		"standard under go vet": {nil, summary.Source{Path: "vendor/golang.org/x/net/idna", Standard: true}},
		"files as arguments":    {nil, summary.Source{Path: "command-line-arguments"}},
		"in no module":          {nil, summary.Source{Path: "example.com/old"}},
	} {
		pkg := types.NewPackage(test.want.Path, "p")
		pkg.SetImports([]*types.Package{types.NewPackage("time", "time"), types.NewPackage("context", "context")})
		test.want.Imports = []string{"context", "time"}
		assert.Equal(t, test.want, sourceOf(&analysis.Pass{Pkg: pkg, Module: test.module}), name)
	}
}

// golangci-lint, with tests off, passes on a folder that holds only tests as such a package.
func TestAPackageWithoutFilesIsClean(t *testing.T) {
	shared := newShared(Settings{})
	diagnostics, err := shared.Run(&analysis.Pass{
		Fset: token.NewFileSet(), Pkg: types.NewPackage("example.com/app/e2e", "e2e"), TypesInfo: &types.Info{},
		Module: &analysis.Module{Path: "example.com/app"},
	})
	require.NoError(t, err)
	assert.Empty(t, diagnostics)
}
