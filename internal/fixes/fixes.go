// Package fixes turns a finding's cure into source edits.
//
// Drivers apply any subset of a file's fixes at once. So each fix edits as few tokens as it can, never copies
// text that another may change, and compiles whichever of the others are applied with it.
package fixes

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/retrylint/retrylint/internal/finding"
)

// repair is one kind of fix. Its edits are nil unless exactly one safe repair exists.
type repair struct {
	message string
	edits   func(*source, token.Pos) []analysis.TextEdit
}

var repairs = map[finding.CureKind]repair{
	finding.CurePassContext: {"Pass the context at hand", (*source).passContext},
	finding.CureWait:        {"Stop waiting when the context is done", (*source).watchContext},
	finding.CureHoistKey:    {"Create the key once, before the first attempt", (*source).hoistKey},
	finding.CureJitter:      {"Wait for a random 50 to 100% of the time", (*source).addJitter},
	finding.CurePower:       {"Compute the power of two with a shift", (*source).shiftPower},
}

// Suggest returns the one right fix, or none.
func Suggest(fset *token.FileSet, files []*ast.File, pkg *types.Package, info *types.Info, cure finding.Cure) []analysis.SuggestedFix {
	kind, ok := repairs[cure.Kind]
	if !ok {
		return nil
	}
	for _, file := range files {
		// The files that cgo hands to an analysis are generated too, and are not the user's.
		if cure.Pos < file.FileStart || cure.Pos >= file.FileEnd || ast.IsGenerated(file) {
			continue
		}
		src := &source{fset: fset, file: file, root: inspector.New([]*ast.File{file}).Root(), pkg: pkg, info: info}
		if edits := kind.edits(src, cure.Pos); edits != nil {
			return []analysis.SuggestedFix{{Message: kind.message, TextEdits: edits}}
		}
	}
	return nil
}

func insert(pos token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(text)}
}

func replace(node ast.Node, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: node.Pos(), End: node.End(), NewText: []byte(text)}
}
