package fixes

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
)

// contextSearch looks for the one context that a fix at a place should use.
type contextSearch struct {
	*source
	at inspector.Cursor
	// callersOnly refuses a context that the function rooted in Background or took from a field.
	callersOnly bool
	// attempt, if set, is a retry loop. A context made inside it ends with one attempt.
	attempt ast.Node
}

// find returns an expression for the context. The closest function that was given one decides.
func (q contextSearch) find() (string, bool) {
	for function := range q.at.Enclosing(functionNodes...) {
		var contexts, carried []string
		for _, v := range q.visibleVariables(function.Node()) {
			if isContext(v.Type()) && q.usable(v) {
				contexts = append(contexts, v.Name())
			} else if path := contextPath(v.Type()); path != "" && v.Kind() == types.ParamVar {
				carried = append(carried, v.Name()+path)
			}
		}
		if len(contexts) == 0 {
			contexts = carried
		}
		if len(contexts) == 1 {
			return contexts[0], true
		}
		if len(contexts) > 1 || q.receivesContext(function.Node()) {
			break
		}
	}
	return "", false
}

// visibleVariables returns the variables of function that can be named at the place.
func (q contextSearch) visibleVariables(function ast.Node) []*types.Var {
	var visible []*types.Var
	pos := q.at.Node().Pos()
	for scope := q.pkg.Scope().Innermost(pos); scope != q.pkg.Scope(); scope = scope.Parent() {
		for _, name := range scope.Names() {
			if v, ok := scope.Lookup(name).(*types.Var); ok && within(v.Pos(), function) && q.lookup(name, pos) == v {
				visible = append(visible, v)
			}
		}
	}
	return visible
}

func (q contextSearch) receivesContext(function ast.Node) bool {
	signature, _ := partsOf(function)
	return slices.ContainsFunc(signature.Params.List, func(field *ast.Field) bool {
		t := q.info.TypeOf(field.Type)
		return t != nil && (isContext(t) || contextPath(t) != "")
	})
}

// usable reports whether every value that v may hold at the place is a live context of the right origin.
func (q contextSearch) usable(v *types.Var) bool {
	if q.attempt != nil && within(v.Pos(), q.attempt) {
		return false
	}
	initialised := v.Kind() == types.ParamVar
	for c, assignment := range nodes[*ast.AssignStmt](declarationOf(q.at)) {
		index := slices.IndexFunc(assignment.Lhs, func(target ast.Expr) bool { return q.variable(target) == v })
		if index < 0 {
			continue
		}
		if q.carriedAroundLoop(c, v) {
			return false
		}
		if assignment.End() > q.at.Node().Pos() {
			continue
		}
		if !q.rightOrigin(assignment.Rhs[min(index, len(assignment.Rhs)-1)], v) || slices.ContainsFunc(assignment.Lhs, q.hasEnded) {
			return false
		}
		initialised = initialised || assignment.Tok == token.DEFINE
	}
	return initialised
}

// carriedAroundLoop reports whether the place can see what an earlier iteration assigned to v.
func (q contextSearch) carriedAroundLoop(assignment inspector.Cursor, v *types.Var) bool {
	for loop := range assignment.Enclosing(loopNodes...) {
		if loop.Contains(q.at) && !within(v.Pos(), loop.Node()) {
			return true
		}
	}
	return false
}

func (q contextSearch) rightOrigin(value ast.Expr, v *types.Var) bool {
	if !q.callersOnly {
		call, ok := ast.Unparen(value).(*ast.CallExpr)
		return !ok || !q.detaches(call)
	}
	return !contains(value, q.detaches) && q.mentions(value, func(parent *types.Var) bool {
		if isContext(parent.Type()) {
			return parent == v || parent.Pos() < v.Pos() && q.usable(parent)
		}
		return parent.Kind() == types.ParamVar && contextPath(parent.Type()) != ""
	})
}

func (s *source) detaches(call *ast.CallExpr) bool {
	name := s.calleeName(call)
	return slices.Contains(rootContexts, name) || name == "context.WithoutCancel"
}

// hasEnded reports whether companion, the cancel func or errgroup that came with a context, ends it before the place.
func (q contextSearch) hasEnded(companion ast.Expr) bool {
	v := q.variable(companion)
	if v == nil {
		return false
	}
	for c, call := range nodes[*ast.CallExpr](declarationOf(q.at)) {
		callee := call.Fun
		if selector, ok := callee.(*ast.SelectorExpr); ok && selector.Sel.Name == "Wait" {
			callee = selector.X
		}
		if _, deferred := innermost(c, (*ast.DeferStmt)(nil)); !deferred && q.variable(callee) == v && call.Pos() < q.at.Node().Pos() {
			return true
		}
	}
	return false
}

func isContext(t types.Type) bool {
	return isNamed(t, "context", "Context")
}

// contextPath returns the selectors that lead from a value of type t to its request's context, or "".
// They cover *http.Request and gRPC streams, gin and echo.
func contextPath(t types.Type) string {
	if hasContextMethod(t) {
		return ".Context()"
	}
	request, _, _ := types.LookupFieldOrMethod(t, true, nil, "Request")
	if field, ok := request.(*types.Var); ok && hasContextMethod(field.Type()) {
		return ".Request.Context()"
	}
	if result := getterResult(request); result != nil && hasContextMethod(result) {
		return ".Request().Context()"
	}
	return ""
}

func hasContextMethod(t types.Type) bool {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, "Context")
	return isContext(getterResult(method))
}

// getterResult returns the result type of a method with no parameters and one result, or nil.
func getterResult(obj types.Object) types.Type {
	if method, ok := obj.(*types.Func); ok && method.Signature().Params().Len() == 0 && method.Signature().Results().Len() == 1 {
		return method.Signature().Results().At(0).Type()
	}
	return nil
}
