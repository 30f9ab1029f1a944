package lower

import (
	"cmp"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
)

// remarks returns what the comments in and above a declaration say that it is meant to do.
func remarks(file *ast.File, decl *ast.FuncDecl) (traits ir.Trait) {
	start := decl.Pos()
	if decl.Doc != nil {
		start = decl.Doc.Pos()
	}
	first, _ := slices.BinarySearchFunc(file.Comments, start, func(group *ast.CommentGroup, pos token.Pos) int { return cmp.Compare(group.Pos(), pos) })
	var text string
	for _, group := range file.Comments[first:] {
		if group.Pos() > decl.End() {
			break
		}
		for _, comment := range group.List {
			// A suppression's reason must not hide the finding, or the suppression would be reported as unused.
			if !strings.Contains(comment.Text, "retrylint") {
				text += comment.Text[len("//"):]
			}
		}
	}
	text = strings.ReplaceAll(text, "\n", " ")
	for trait, says := range meanings {
		if says.MatchString(text) {
			traits |= trait
		}
	}
	return traits
}

var meanings = map[ir.Trait]*regexp.Regexp{
	ir.MeansToDetach: known.Detaching, ir.MeansToInsist: known.Insisting, ir.MeansToWait: known.Lingering,
	ir.MeansNoJitter: known.Unjittered, ir.MeansToRepeat: known.Repeatable,
}
