package fixes

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// hoistKey moves the call that makes a key to just before the retry.
func (s *source) hoistKey(pos token.Pos) []analysis.TextEdit {
	// The first call found is the outermost, such as uuid.New().String().
	for c, call := range nodes[*ast.CallExpr](s.root) {
		if call.Pos() != pos {
			continue
		}
		if retry, ok := s.hoistTarget(c); ok {
			return s.hoist(c, retry)
		}
	}
	return nil
}

func (s *source) hoist(call inspector.Cursor, retry ast.Node) []analysis.TextEdit {
	value := " := " + s.text(call.Node()) + s.newline(retry)
	if name, removal, ok := s.movableDefinition(call, retry); ok {
		return []analysis.TextEdit{insert(retry.Pos(), name+value), removal}
	}
	name := s.keyName(call)
	if s.taken(name, declarationOf(call).Node(), retry.Pos()) {
		return nil
	}
	return []analysis.TextEdit{insert(retry.Pos(), name+value), replace(call.Node(), name)}
}

// hoistTarget returns the statement before which call can be made once instead.
func (s *source) hoistTarget(call inspector.Cursor) (ast.Node, bool) {
	t := s.info.TypeOf(call.Node().(ast.Expr))
	_, isArray := t.Underlying().(*types.Array)
	if !isArray && !isBasic(t, types.IsString|types.IsInteger) || is[ast.Stmt](call.Parent().Node()) && !is[*ast.AssignStmt](call.Parent().Node()) {
		return nil, false
	}
	retry, ok := s.retryAround(call)
	// A goto may not jump over a new variable.
	if !ok || contains(declarationOf(call).Node(), func(b *ast.BranchStmt) bool { return b.Tok == token.GOTO }) {
		return nil, false
	}
	conditional := isConditional(call, retry)
	return retry.Node(), !s.mentions(call.Node(), func(v *types.Var) bool {
		// A condition may be what makes it safe to use v, such as v != nil.
		return conditional || within(v.Pos(), retry.Node()) || s.changes(retry.Node(), v)
	})
}

// isConditional reports whether an attempt may skip call.
func isConditional(call, retry inspector.Cursor) bool {
	for c := range call.Enclosing() {
		if c == retry {
			break
		}
		switch c.ParentEdgeKind() {
		case edge.IfStmt_Body, edge.IfStmt_Else, edge.CaseClause_Body, edge.CommClause_Body:
			return true
		case edge.BinaryExpr_Y:
			if op := c.Parent().Node().(*ast.BinaryExpr).Op; op == token.LAND || op == token.LOR {
				return true
			}
		}
	}
	return false
}

// changes reports whether region assigns to v or to a part of it, or takes its address.
func (s *source) changes(region ast.Node, v *types.Var) bool {
	inTarget := func(target ast.Expr) bool { return s.uses(target, v) }
	return contains(region, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.AssignStmt:
			return slices.ContainsFunc(n.Lhs, func(target ast.Expr) bool { return target.Pos() != v.Pos() && inTarget(target) })
		case *ast.IncDecStmt:
			return inTarget(n.X)
		case *ast.UnaryExpr:
			return n.Op == token.AND && s.variable(n.X) == v
		}
		return false
	})
}

// movableDefinition matches name := call where the whole statement can move, and returns the edit that deletes it.
func (s *source) movableDefinition(call inspector.Cursor, retry ast.Node) (string, analysis.TextEdit, bool) {
	statement := call.Parent()
	definition, ok := statement.Node().(*ast.AssignStmt)
	next, hasNext := statement.NextSibling()
	if !ok || definition.Tok != token.DEFINE || len(definition.Lhs) != 1 || !inStatementList(statement) || !hasNext {
		return "", analysis.TextEdit{}, false
	}
	v := s.variable(definition.Lhs[0])
	removal := analysis.TextEdit{Pos: definition.Pos(), End: next.Node().Pos()}
	commented := slices.ContainsFunc(s.file.Comments, func(group *ast.CommentGroup) bool {
		return removal.Pos <= group.Pos() && group.Pos() < removal.End
	})
	clashes := contains(declarationOf(call).Node(), func(id *ast.Ident) bool { return id.Name == v.Name() && s.info.ObjectOf(id) != v })
	return v.Name(), removal, !commented && !clashes && !s.changes(retry, v)
}

// keyName numbers the new variable by the earlier calls that could be hoisted too, so that two fixes in one
// function never declare the same name.
func (s *source) keyName(call inspector.Cursor) string {
	earlier := map[token.Pos]bool{}
	for c, other := range nodes[*ast.CallExpr](declarationOf(call)) {
		if other.End() > call.Node().Pos() {
			continue
		}
		if _, ok := s.hoistTarget(c); ok {
			earlier[other.Pos()] = true
		}
	}
	if len(earlier) == 0 {
		return "idempotencyKey"
	}
	return "idempotencyKey" + strconv.Itoa(len(earlier)+1)
}
