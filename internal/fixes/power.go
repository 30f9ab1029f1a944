package fixes

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

// maxExponent keeps a second, doubled that often, well inside a time.Duration.
const maxExponent = 30

// shiftPower rewrites 2 ^ n as 1 << n. The shift binds tighter than ^, which also gives base * 2 ^ n and
// 2 ^ n * unit the meaning that their author intended.
func (s *source) shiftPower(pos token.Pos) []analysis.TextEdit {
	for c, xor := range nodes[*ast.BinaryExpr](s.root) {
		if xor.OpPos != pos || xor.Op != token.XOR {
			continue
		}
		two, ok := lastOperand(xor.X).(*ast.BasicLit)
		exponent := firstFactor(xor.Y)
		if !ok || two.Value != "2" || !s.safeExponent(c, exponent) {
			return nil
		}
		one, ok := s.typedOne(c, s.info.TypeOf(xor))
		if !ok {
			return nil
		}
		return []analysis.TextEdit{replace(two, one), {Pos: pos, End: pos + 1, NewText: []byte("<<")}}
	}
	return nil
}

func lastOperand(expr ast.Expr) ast.Expr {
	if e, ok := expr.(*ast.BinaryExpr); ok && (e.Op == token.MUL || e.Op == token.ADD || e.Op == token.SUB) {
		return lastOperand(e.Y)
	}
	return expr
}

func firstFactor(expr ast.Expr) ast.Expr {
	if e, ok := expr.(*ast.BinaryExpr); ok && e.Op == token.MUL {
		return firstFactor(e.X)
	}
	return expr
}

// safeExponent refuses what may be negative, which panics in a shift, and a loop counter that may overflow it.
func (s *source) safeExponent(at inspector.Cursor, exponent ast.Expr) bool {
	if is[*ast.BinaryExpr](exponent) || s.info.Types[exponent].Value != nil ||
		contains(exponent, func(e *ast.BinaryExpr) bool { return e.Op != token.ADD }) ||
		contains(exponent, func(*ast.UnaryExpr) bool { return true }) {
		return false
	}
	loop, ok := loopOf(at)
	if !ok {
		return true
	}
	isCounter := func(e ast.Expr) bool { v := s.variable(e); return v != nil && s.uses(exponent, v) }
	if each, ok := loop.Node().(*ast.RangeStmt); ok && isCounter(each.Key) {
		return !s.exceedsMaxExponent(each.X)
	}
	return contains(loop.Node(), func(e *ast.BinaryExpr) bool {
		limits := e.Op == token.LSS || e.Op == token.LEQ || e.Op == token.GTR || e.Op == token.GEQ || e.Op == token.EQL
		return limits && isCounter(e.X) && !s.exceedsMaxExponent(e.Y) && !s.isZero(e.Y)
	})
}

func (s *source) exceedsMaxExponent(limit ast.Expr) bool {
	value := s.info.Types[limit].Value
	return value != nil && value.Kind() == constant.Int && constant.Compare(value, token.GTR, constant.MakeInt64(maxExponent))
}

func (s *source) isZero(expr ast.Expr) bool {
	value := s.info.Types[expr].Value
	return value != nil && value.Kind() == constant.Int && constant.Sign(value) == 0
}

// typedOne spells the 1 so that the shift has type t. The XOR took that from its exponent, whereas a bare 1
// takes it from the context.
func (s *source) typedOne(xor inspector.Cursor, t types.Type) (string, bool) {
	outer := xor.Parent()
	for is[*ast.ParenExpr](outer.Node()) || is[*ast.BinaryExpr](outer.Node()) || is[*ast.UnaryExpr](outer.Node()) {
		outer = outer.Parent()
	}
	call, inCall := outer.Node().(*ast.CallExpr)
	converted := inCall && s.info.Types[call.Fun].IsType()
	builtin := inCall && s.info.Types[call.Fun].IsBuiltin()
	if converted && isBasic(s.info.TypeOf(call), types.IsInteger) || !converted && !builtin && t == types.Typ[types.Int] {
		return "1", true
	}
	pos := xor.Node().Pos()
	if isNamed(t, "time", "Duration") {
		time, ok := s.importedAs(pos, "time")
		return time + ".Duration(1)", ok
	}
	basic, ok := t.(*types.Basic)
	if !ok {
		return "", false
	}
	return basic.Name() + "(1)", s.predeclared(basic.Name(), pos)
}
