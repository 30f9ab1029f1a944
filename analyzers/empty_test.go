package analyzers_test

import (
	"go/token"
	"go/types"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/retrylint/retrylint/analyzers"
)

// golangci-lint, with tests off, passes on a folder that holds only tests as such a package.
func TestAPackageWithoutFilesIsClean(t *testing.T) {
	shared := analyzers.New(analyzers.Settings{})[0].Requires[0]
	diagnostics, err := shared.Run(&analysis.Pass{
		Fset: token.NewFileSet(), Pkg: types.NewPackage("example.com/app/e2e", "e2e"), TypesInfo: &types.Info{},
		Module: &analysis.Module{Path: "example.com/app"},
	})
	require.NoError(t, err)
	assert.Empty(t, diagnostics)
}
