package fixes

import (
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// source is the type-checked file that a fix edits.
type source struct {
	fset *token.FileSet
	file *ast.File
	root inspector.Cursor
	pkg  *types.Package
	info *types.Info
}

var (
	functionNodes = []ast.Node{(*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)}
	loopNodes     = []ast.Node{(*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)}
)

// nodes yields each node of type N at or below c, in source order.
func nodes[N ast.Node](c inspector.Cursor) iter.Seq2[inspector.Cursor, N] {
	return func(yield func(inspector.Cursor, N) bool) {
		var kind N
		for each := range c.Preorder(kind) {
			if !yield(each, each.Node().(N)) {
				return
			}
		}
	}
}

// contains reports whether a node of type N at or below root satisfies match.
func contains[N ast.Node](root ast.Node, match func(N) bool) bool {
	for node := range ast.Preorder(root) {
		if n, ok := node.(N); ok && match(n) {
			return true
		}
	}
	return false
}

func is[N ast.Node](node ast.Node) bool {
	_, ok := node.(N)
	return ok
}

func within(pos token.Pos, node ast.Node) bool {
	return node.Pos() <= pos && pos < node.End()
}

// innermost returns the closest node of one of these kinds that is c or holds it.
func innermost(c inspector.Cursor, kinds ...ast.Node) (inspector.Cursor, bool) {
	for each := range c.Enclosing(kinds...) {
		return each, true
	}
	return inspector.Cursor{}, false
}

// loopOf returns the closest loop around c in the same function.
func loopOf(c inspector.Cursor) (inspector.Cursor, bool) {
	loop, ok := innermost(c, slices.Concat(loopNodes, functionNodes)...)
	if !ok {
		return loop, false
	}
	return loop, is[*ast.ForStmt](loop.Node()) || is[*ast.RangeStmt](loop.Node())
}

// declarationOf returns the top-level declaration that holds c.
func declarationOf(c inspector.Cursor) inspector.Cursor {
	for !is[*ast.File](c.Parent().Node()) {
		c = c.Parent()
	}
	return c
}

// inStatementList reports whether other statements may be written next to c.
func inStatementList(c inspector.Cursor) bool {
	if !is[ast.Stmt](c.Node()) || is[*ast.CaseClause](c.Node()) || is[*ast.CommClause](c.Node()) {
		return false
	}
	switch parent := c.Parent().Node().(type) {
	case *ast.BlockStmt, *ast.CaseClause:
		return true
	case *ast.CommClause:
		return parent.Comm != c.Node()
	}
	return false
}

func partsOf(function ast.Node) (*ast.FuncType, *ast.BlockStmt) {
	if decl, ok := function.(*ast.FuncDecl); ok {
		return decl.Type, decl.Body
	}
	literal := function.(*ast.FuncLit)
	return literal.Type, literal.Body
}

// calleeName returns the full name of the function or method that is called, or "".
func (s *source) calleeName(call *ast.CallExpr) string {
	if fn, ok := typeutil.Callee(s.info, call).(*types.Func); ok {
		return fn.FullName()
	}
	return ""
}

// packageCall is a call written as package.Function(...).
type packageCall struct {
	*ast.CallExpr
	at              inspector.Cursor
	qualifier, name *ast.Ident
}

// packageCallAt finds the call of one of these functions that starts at pos.
func (s *source) packageCallAt(pos token.Pos, functions ...string) (packageCall, bool) {
	for c, call := range nodes[*ast.CallExpr](s.root) {
		selector, ok := call.Fun.(*ast.SelectorExpr)
		if ok && call.Pos() == pos && slices.Contains(functions, s.calleeName(call)) {
			return packageCall{CallExpr: call, at: c, qualifier: selector.X.(*ast.Ident), name: selector.Sel}, true
		}
	}
	return packageCall{}, false
}

// variable returns the variable, not a field, that expr names, or nil.
func (s *source) variable(expr ast.Expr) *types.Var {
	if id, ok := ast.Unparen(expr).(*ast.Ident); ok {
		if v, ok := s.info.ObjectOf(id).(*types.Var); ok && !v.IsField() {
			return v
		}
	}
	return nil
}

// mentions reports whether node names a variable that satisfies match.
func (s *source) mentions(node ast.Node, match func(*types.Var) bool) bool {
	return contains(node, func(id *ast.Ident) bool {
		v := s.variable(id)
		return v != nil && match(v)
	})
}

func (s *source) uses(node ast.Node, v *types.Var) bool {
	return s.mentions(node, func(other *types.Var) bool { return other == v })
}

// lookup returns what name means at pos.
func (s *source) lookup(name string, pos token.Pos) types.Object {
	_, obj := s.pkg.Scope().Innermost(pos).LookupParent(name, pos)
	return obj
}

// predeclared reports whether nothing hides Go's own meaning of name at pos.
func (s *source) predeclared(name string, pos token.Pos) bool {
	return s.lookup(name, pos) == types.Universe.Lookup(name)
}

// line ignores line directives, since edits apply to the file as it is on disk.
func (s *source) line(pos token.Pos) int {
	return s.fset.PositionFor(pos, false).Line
}

// newline starts a line that is indented like the one that node starts.
func (s *source) newline(node ast.Node) string {
	return "\n" + strings.Repeat("\t", s.fset.PositionFor(node.Pos(), false).Column-1)
}

func (s *source) text(node ast.Node) string {
	var text strings.Builder
	_ = format.Node(&text, s.fset, node) // fails only for kinds of node that are no expression or statement
	return text.String()
}

func isNamed(t types.Type, path, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path
}

func isBasic(t types.Type, kinds types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kinds != 0
}

func isError(t types.Type) bool {
	return types.Identical(t, types.Universe.Lookup("error").Type())
}
