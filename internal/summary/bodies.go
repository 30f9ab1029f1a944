package summary

import "go/ast"

// ReadsBody reports whether a function of a package that matters is summarised.
// A loader may drop any other body before it checks types.
func (s Source) ReadsBody(_ *ast.File, decl *ast.FuncDecl) bool {
	return decl.Body != nil
}
