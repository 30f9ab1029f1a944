package contract

import (
	"errors"
	"go/ast"

	"github.com/retrylint/retrylint/internal/finding"
)

// Faults returns a finding for each contract that is malformed, or stands where it has no effect.
func Faults(files []*ast.File) (faults []finding.Finding) {
	for _, file := range files {
		documents := map[*ast.CommentGroup]bool{}
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && fn.Name.Name != "_" {
				documents[fn.Doc] = true
			}
		}
		for _, group := range file.Comments {
			seen := false
			for _, comment := range group.List {
				text, ok := Text(comment.Text)
				if !ok {
					continue
				}
				_, err := Parse(text)
				if !documents[group] {
					err = errors.New("it must be in the comment directly above a function or method that has a body")
				} else if seen {
					err = errors.New("the function has one already; put all parts on one line")
				}
				if seen = true; err != nil {
					faults = append(faults, finding.Finding{Rule: finding.RetryContract, Pos: comment.Pos(), Message: "this contract is not checked: " + err.Error()})
				}
			}
		}
	}
	return faults
}
