package sim

import (
	"github.com/retrylint/retrylint/internal/ir"
)

func (m *machine) constantOf(f *frame, index int) *value {
	if f.code.constants == nil {
		f.code.constants = make([]*value, len(f.Func.Constants))
	}
	v := f.code.constants[index]
	if v == nil {
		v = m.makeConstant(&f.Func.Constants[index])
		if f.code.pkg == m.home && v.kind == number && !v.is(0) && v.class != ir.Bool {
			v = v.tainted(chosen)
		}
		f.code.constants[index] = v
	}
	if v.made != nil {
		v = v.copy()
		v.made = &source{at: m.here(), constant: &f.Func.Constants[index]}
	}
	return v
}

func (m *machine) makeConstant(c *ir.Constant) *value {
	switch {
	case c.Kind == ir.FuncName:
		return &value{kind: function, class: ir.Func, text: c.Text, id: hashText(c.Text)}
	case c.Kind == ir.GlobalName:
		return m.variableCell(c.Text, c.Class).pointer()
	case c.Kind == ir.Zero:
		return zeroes[c.Class]
	case c.Class == ir.String:
		return literal(c.Text)
	}
	v := constant(c.Class, c.Number)
	if c.Class == ir.Duration && c.Number == -1 {
		v.taint = stop
	}
	if c.Class == ir.Duration && c.Number > 0 {
		if v.taint = unitTaints[c.Unit]; c.Unit != ir.WithUnit {
			v.made = &source{}
		}
	}
	return v
}

var unitTaints = [...]taint{ir.NoUnit: bare, ir.WithUnit: hasUnit, ir.ScaledTwice: hasUnit | twice, ir.UnitAdded: hasUnit | unitAdded}
