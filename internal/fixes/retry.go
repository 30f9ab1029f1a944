package fixes

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
)

// retryAround returns the statement that repeats the code at c, if the syntax leaves no doubt which one is the retry.
// A key hoisted out of any other loop would be shared by different operations, which is worse than the mistake.
func (s *source) retryAround(c inspector.Cursor) (inspector.Cursor, bool) {
	repeaters := slices.Collect(c.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.FuncLit)(nil)))
	if len(repeaters) == 0 || !s.isRetry(repeaters[0]) || slices.ContainsFunc(repeaters[1:], s.isRetry) {
		return c, false
	}
	statement := repeaters[0]
	for !inStatementList(statement) {
		statement = statement.Parent()
		if is[*ast.File](statement.Node()) || slices.Contains(repeaters[1:], statement) {
			return c, false
		}
	}
	return statement, true
}

func (s *source) isRetry(repeater inspector.Cursor) bool {
	switch node := repeater.Node().(type) {
	case *ast.ForStmt:
		step, ok := node.Post.(*ast.IncDecStmt)
		return ok && s.countsAttempts(repeater, step.X)
	case *ast.RangeStmt:
		return isBasic(s.info.TypeOf(node.X), types.IsInteger) && s.countsAttempts(repeater, node.Key)
	}
	return s.isRetriedFunc(repeater)
}

// countsAttempts reports whether a counted loop picks no item with its counter and is left on success.
func (s *source) countsAttempts(loop inspector.Cursor, counter ast.Expr) bool {
	v := s.variable(counter)
	if contains(loop.Node(), func(index *ast.IndexExpr) bool { return s.uses(index.Index, v) }) {
		return false
	}
	for exit := range loop.Preorder((*ast.ReturnStmt)(nil), (*ast.BranchStmt)(nil)) {
		if branch, ok := exit.Node().(*ast.BranchStmt); ok && branch.Tok != token.BREAK {
			continue
		}
		if owner, _ := loopOf(exit); owner == loop && s.maybeOnSuccess(exit, loop) {
			return true
		}
	}
	return false
}

// maybeOnSuccess reports whether an exit is taken for some other reason than err != nil or a select's case.
func (s *source) maybeOnSuccess(exit, loop inspector.Cursor) bool {
	for guard := range exit.Enclosing((*ast.IfStmt)(nil), (*ast.CommClause)(nil)) {
		if !loop.Contains(guard) {
			break
		}
		branch, ok := guard.Node().(*ast.IfStmt)
		if !ok {
			return false
		}
		test, ok := branch.Cond.(*ast.BinaryExpr)
		if ok && test.Op == token.NEQ && s.info.Types[test.Y].IsNil() && within(exit.Node().Pos(), branch.Body) {
			return false
		}
	}
	return true
}

// isRetriedFunc reports whether a func literal goes to a retry helper: directly, or through a variable that the
// same block uses for nothing else.
func (s *source) isRetriedFunc(literal inspector.Cursor) bool {
	definition, ok := literal.Parent().Node().(*ast.AssignStmt)
	if !ok {
		return s.isRetryOperation(literal)
	}
	if definition.Tok != token.DEFINE || len(definition.Lhs) != 1 {
		return false
	}
	v, block := s.variable(definition.Lhs[0]), literal.Parent().Parent()
	var uses []inspector.Cursor
	for c, id := range nodes[*ast.Ident](block) {
		if s.info.Uses[id] == v {
			uses = append(uses, c)
		}
	}
	if len(uses) != 1 {
		return false
	}
	owner, _ := innermost(uses[0], (*ast.BlockStmt)(nil), (*ast.CaseClause)(nil), (*ast.CommClause)(nil))
	return owner == block && s.isRetryOperation(uses[0])
}

// isRetryOperation reports whether argument is passed to a function that has retry or backoff in its name or path,
// and that returns an error. One that returns an option or a client calls the func for many operations.
func (s *source) isRetryOperation(argument inspector.Cursor) bool {
	call, ok := argument.Parent().Node().(*ast.CallExpr)
	if !ok {
		return false
	}
	name := strings.ToLower(s.calleeName(call))
	// The user's own import path says nothing about this function.
	name = strings.Replace(name, strings.ToLower(s.pkg.Path())+".", "", 1)
	if !strings.Contains(name, "retry") && !strings.Contains(name, "backoff") {
		return false
	}
	result := s.info.TypeOf(call)
	if tuple, ok := result.(*types.Tuple); ok && tuple.Len() > 0 {
		result = tuple.At(tuple.Len() - 1).Type()
	}
	return isError(result)
}
