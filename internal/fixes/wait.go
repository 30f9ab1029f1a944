package fixes

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

// releases are the calls that an early return must not skip.
var releases = []string{"Close", "close", "Commit", "Done", "End", "Release", "Rollback", "RUnlock", "Stop", "Unlock"}

// watchContext turns time.Sleep into a select that returns when the context is done. It leaves the argument
// alone, so that it merges with the fixes for jitter and 2 ^ n.
func (s *source) watchContext(pos token.Pos) []analysis.TextEdit {
	call, ok := s.packageCallAt(pos, "time.Sleep")
	if !ok || !is[*ast.ExprStmt](call.at.Parent().Node()) || !inStatementList(call.at.Parent()) {
		return nil
	}
	search := contextSearch{source: s, at: call.at}
	if loop, ok := loopOf(call.at); ok {
		search.attempt = loop.Node()
	}
	ctx, ok := search.find()
	if !ok {
		return nil
	}
	exit, ok := s.earlyReturn(call.at, ctx+".Err()")
	if !ok {
		return nil
	}
	newline := s.newline(call)
	rest := newline + "case <-" + ctx + ".Done():" + newline + "\t" + exit + newline + "}"
	edits := []analysis.TextEdit{insert(pos, "select {"+newline+"case <-"), replace(call.name, "After")}
	if comment := s.trailingComment(call.at.Parent()); comment != nil {
		return append(edits, insert(call.End(), ":"), insert(comment.End(), rest))
	}
	return append(edits, insert(call.End(), ":"+rest))
}

// trailingComment returns the comment that ends a statement's line. It may be a directive, so it must stay there.
func (s *source) trailingComment(statement inspector.Cursor) *ast.Comment {
	block, _ := innermost(statement, (*ast.BlockStmt)(nil))
	end, limit := statement.Node().End(), block.Node().End()
	for _, group := range s.file.Comments {
		comment := group.List[0]
		if comment.Pos() < end || comment.Pos() >= limit || s.line(comment.Pos()) != s.line(end) {
			continue
		}
		if !contains(block.Node(), func(other ast.Stmt) bool { return end <= other.Pos() && other.Pos() < comment.Pos() }) {
			return comment
		}
	}
	return nil
}

// earlyReturn returns the statement that leaves the function around sleep with err, if leaving there is safe.
func (s *source) earlyReturn(sleep inspector.Cursor, err string) (string, bool) {
	function, _ := innermost(sleep, functionNodes...)
	signature, body := partsOf(function.Node())
	if s.releasesAfter(function, sleep.Node().End()) {
		return "", false
	}
	if signature.Results.NumFields() == 0 {
		// With no error to return, code after the loop is what deals with failure.
		loop, ok := loopOf(sleep)
		return "return", ok && body.List[len(body.List)-1] == loop.Node()
	}
	var results []ast.Expr
	for _, field := range signature.Results.List {
		results = append(results, slices.Repeat([]ast.Expr{field.Type}, max(1, len(field.Names)))...)
	}
	last := len(results) - 1
	if !isError(s.info.TypeOf(results[last])) {
		return "", false
	}
	var values []string
	for _, result := range results[:last] {
		zero, ok := s.zeroValue(result, sleep.Node().Pos())
		if !ok {
			return "", false
		}
		values = append(values, zero)
	}
	return "return " + strings.Join(append(values, err), ", "), true
}

// releasesAfter reports whether the function goes on, after pos, to release something or to send on a channel.
func (s *source) releasesAfter(function inspector.Cursor, pos token.Pos) bool {
	for c, call := range nodes[*ast.CallExpr](function) {
		// <-ctx.Done() and a deferred call, which is not yet pending at pos, release nothing that is held there.
		if call.Pos() < pos || is[*ast.UnaryExpr](c.Parent().Node()) || is[*ast.DeferStmt](c.Parent().Node()) {
			continue
		}
		name, _ := call.Fun.(*ast.Ident)
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			name = selector.Sel
		}
		release := name != nil && slices.Contains(releases, name.Name) || isNamed(s.info.TypeOf(call.Fun), "context", "CancelFunc")
		if release && s.mentions(call, func(v *types.Var) bool { return v.Pos() < pos || !within(v.Pos(), function.Node()) }) {
			return true
		}
	}
	return contains(function.Node(), func(send *ast.SendStmt) bool { return send.Pos() > pos })
}

// zeroValue spells, at pos, the zero value of the type that expr denotes.
func (s *source) zeroValue(expr ast.Expr, pos token.Pos) (string, bool) {
	t := s.info.TypeOf(expr)
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return "*new(" + s.text(expr) + ")", s.predeclared("new", pos) && s.meansTheSame(expr, pos)
	}
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return s.text(ast.Unparen(expr)) + "{}", s.meansTheSame(expr, pos)
	}
	switch {
	case isBasic(t, types.IsNumeric):
		return "0", true
	case isBasic(t, types.IsString):
		return `""`, true
	case isBasic(t, types.IsBoolean):
		return "false", s.predeclared("false", pos)
	}
	return "nil", s.predeclared("nil", pos)
}

// meansTheSame reports whether no name in expr is hidden at pos.
func (s *source) meansTheSame(expr ast.Expr, pos token.Pos) bool {
	return !contains(expr, func(id *ast.Ident) bool {
		obj := s.info.Uses[id]
		qualified := contains(expr, func(selector *ast.SelectorExpr) bool { return selector.Sel == id })
		return obj != nil && !qualified && s.lookup(id.Name, pos) != obj
	})
}
