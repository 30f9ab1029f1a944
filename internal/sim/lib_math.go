package sim

import (
	"math"

	"github.com/retrylint/retrylint/internal/ir"
)

func monotonic(f func(float64) float64) native {
	return func(m *machine, c *call) *value {
		x := c.args[0]
		if x.kind != number {
			return m.guess(c, nil)
		}
		v := combined(ir.Float, hashText(c.name), x, x)
		v.lo, v.hi = f(x.lo), f(x.hi)
		return normal(v)
	}
}

func mathPow(m *machine, c *call) *value {
	base, exponent := c.arg(-2), c.arg(-1)
	if len(c.args) == 1 {
		base = constant(ir.Float, 2)
	}
	if base.kind != number || exponent.kind != number {
		return m.guess(c, nil)
	}
	v := combined(ir.Float, hashText(c.name), base, exponent)
	if v.lo = 0; base.lo >= 0 {
		v.corners(base, exponent, math.Pow)
	}
	if exponent.has(counter) && exponent.lo != exponent.hi && base.lo > 1 {
		v.taint |= grows | power
	}
	return normal(v)
}

func init() {
	define("math", "Pow Exp2", mathPow)
	define("math", "Min", (*machine).least)
	define("math", "Max", func(_ *machine, c *call) *value { return extreme(math.Max, c.args) })
	for name, f := range map[string]func(float64) float64{
		"Floor": math.Floor, "Ceil": math.Ceil, "Round": math.Round, "Trunc": math.Trunc, "Log2": math.Log2, "Log": math.Log, "Sqrt": math.Sqrt,
	} {
		define("math", name, monotonic(f))
	}
}
