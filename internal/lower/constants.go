package lower

import (
	"go/constant"

	"golang.org/x/tools/go/ssa"

	"github.com/retrylint/retrylint/internal/ir"
)

// longestText bounds the string constants that are kept; a service config or a query fits.
const longestText = 4096

func (b *builder) constant(v ssa.Value) ir.Constant {
	switch v := v.(type) {
	case *ssa.Function:
		return ir.Constant{Kind: ir.FuncName, Class: ir.Func, Text: b.nameOf(v)}
	case *ssa.Global:
		return ir.Constant{Kind: ir.GlobalName, Class: b.class(pointee(v.Type())), Text: globalName(v)}
	case *ssa.Const:
		if v.Value != nil {
			return b.literal(v)
		}
	}
	return ir.Constant{Class: b.class(v.Type())}
}

func globalName(v *ssa.Global) string { return ir.Qualify(v.Pkg.Pkg.Path(), v.Name()) }

func (b *builder) literal(v *ssa.Const) ir.Constant {
	c := ir.Constant{Kind: ir.Literal, Class: b.class(v.Type())}
	switch v.Value.Kind() {
	case constant.Bool:
		c.Class = ir.Bool
		if constant.BoolVal(v.Value) {
			c.Number = 1
		}
	case constant.String:
		text := constant.StringVal(v.Value)
		c.Class, c.Text = ir.String, text[:min(len(text), longestText)]
	default:
		c.Number, _ = constant.Float64Val(constant.Real(v.Value))
		if !c.Class.Numeric() {
			c.Class = ir.Float
		}
		if c.Class == ir.Duration {
			b.markUnit(&c)
		}
	}
	return c
}
