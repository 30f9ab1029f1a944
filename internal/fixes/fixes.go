// Package fixes turns a finding's cure into source edits.
package fixes

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/retrylint/retrylint/internal/finding"
)

// Suggest returns the one right fix, or none.
func Suggest(_ *token.FileSet, _ []*ast.File, _ *types.Package, _ *types.Info, _ finding.Cure) []analysis.SuggestedFix {
	return nil
}
