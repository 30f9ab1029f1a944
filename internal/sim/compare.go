package sim

import (
	"cmp"
	"go/token"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// test is the comparison that a bool is the result of. Taking a branch on it refines the operands.
type test struct {
	op   token.Token
	x, y *value
}

// consequence is what else holds once a value is known to be equal to a number, or, for a reference, not to be nil.
type consequence func(m *machine, n float64)

var opposite = map[token.Token]token.Token{
	token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
}

var mirrored = map[token.Token]token.Token{
	token.EQL: token.EQL, token.NEQ: token.NEQ, token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ,
}

func negate(x *value) *value {
	if x.settled() {
		return boolean(x.lo == 0)
	}
	v := combined(ir.Bool, 29, x, x)
	v.lo, v.hi, v.extra = 0, 1, test{token.EQL, x, no}
	return v
}

func undecided(op token.Token, x, y *value) *value {
	v := combined(ir.Bool, uint64(op), x, y)
	v.lo, v.hi, v.taint, v.extra = 0, 1, v.taint&flows, test{op, x, y}
	return v
}

func (m *machine) compare(op token.Token, x, y *value) *value {
	if _, counts := y.extra.(progress); counts || y.has(status) || x.settled() && !y.settled() || y.has(clock) && !x.has(clock) {
		x, y, op = y, x, mirrored[op]
	}
	m.noteComparison(x, y)
	if m.probe != nil && x.has(grows) != y.has(grows) && !x.is(0) && !y.is(0) {
		m.probe.clamped = true
	}
	if x.has(status) && x.kind == number && y.kind == number {
		equality := op == token.EQL || op == token.NEQ
		if x.lo != x.hi && x.lo < 200 {
			m.probe.lookedAt(nil)
		}
		if fault := m.probe.fault(); x.lo == x.hi && (x.lo == float64(fault) || x.lo == float64(fault/100) || !fault.IsStatus() && x.lo < 100) {
			if m.probe.lookedAt(&look{op, y.lo, fault.IsStatus() && x.lo < 100}); y.lo != y.hi {
				m.probe.lookedAt(nil)
				m.probe.comparedWithUnknown()
			}
			m.sawStatus(equality && x.lo == x.hi && x.lo == y.lo && (x.lo >= 100 || !fault.IsStatus()))
		}
		if m.probe != nil && x.lo < x.hi && x.hi == http.StatusPartialContent && equality && y.lo != y.hi {
			return boolean(op == token.EQL) // the status that a caller expects is that of a success
		}
		if m.probe != nil && x.lo < x.hi && x.hi == http.StatusPartialContent && y.lo == y.hi && x.lo <= y.lo && y.lo <= x.hi {
			// A success has whichever 2xx status the code first expects.
			expected := x.lo
			if equality {
				expected = y.lo
			}
			x = m.refine(x, constant(x.class, expected))
		}
	}
	switch op {
	case token.EQL:
		return compareEqual(x, y)
	case token.NEQ:
		return negate(compareEqual(x, y))
	case token.GTR:
		return negate(compareOrder(token.LEQ, x, y))
	case token.GEQ:
		return negate(compareOrder(token.LSS, x, y))
	}
	return compareOrder(op, x, y)
}

func compareOrder(op token.Token, x, y *value) *value {
	if x.kind == number && y.kind == number {
		switch {
		case x.hi < y.lo || op == token.LEQ && x.hi == y.lo:
			return yes
		case x.lo > y.hi || op == token.LSS && x.lo == y.hi:
			return no
		}
	}
	return foretell(undecided(op, x, y), op, x, y)
}

// foretell notes when a comparison of the attempt counter or the clock with a limit will change.
func foretell(v *value, op token.Token, x, y *value) *value {
	if p, ok := x.extra.(progress); ok && y.lo == y.hi && p.step != 0 {
		passes := (y.lo - p.base) / p.step
		if op == token.LEQ && p.step > 0 || op == token.LSS && p.step < 0 {
			passes = math.Floor(passes) + 1
		}
		v.hint = sooner(v.hint, &hint{passes: max(0, math.Ceil(passes))})
	}
	if x.has(clock) && !y.has(clock) {
		v.hint = sooner(v.hint, &hint{passes: -1, limit: y, started: startOf(x)})
	}
	return v
}

func compareEqual(x, y *value) *value {
	switch equal(x, y) {
	case model.Yes:
		return yes
	case model.No:
		return no
	}
	return foretell(undecided(token.EQL, x, y), token.EQL, x, y)
}

func answer(b bool) model.Answer {
	if b {
		return model.Yes
	}
	return model.No
}

func equal(x, y *value) model.Answer {
	switch {
	case y.kind == null:
		return x.isNil()
	case x.kind == null:
		return y.isNil()
	case x.kind == number && y.kind == number:
		if x.hi < y.lo || y.hi < x.lo || x.lo == x.hi && y.lo == y.hi {
			return answer(x.lo == y.lo)
		}
	case x.kind == text && y.kind == text:
		if x.settled() && y.settled() || excludes(x, y) || excludes(y, x) {
			return answer(x.settled() && x.text == y.text)
		}
	case x.kind == choice:
		first := equal(x.parts[0], y)
		if !slices.ContainsFunc(x.parts[1:], func(part *value) bool { return equal(part, y) != first }) {
			return first
		}
		return model.Unknown
	case y.kind == choice:
		return equal(y, x)
	case x.kind == boxed && y.kind == boxed:
		if x.text != y.text {
			return model.No
		}
		return equal(x.parts[0], y.parts[0])
	case x.kind == pointer && y.kind == pointer:
		return answer(x.cell == y.cell)
	case x.id != y.id && distinctError(x) && distinctError(y):
		return model.No
	}
	if x.id == y.id {
		return model.Yes
	}
	return model.Unknown
}

// excludes reports whether a string with holes cannot be a constant one.
func excludes(x, y *value) bool {
	if !y.settled() {
		return false
	}
	if options := x.spellings(); options != nil {
		return !slices.Contains(options, y.text)
	}
	start, _, _ := strings.Cut(x.text, model.Hole)
	return y.text == "" && x.nonEmpty() || !strings.HasPrefix(y.text, start)
}

// refined returns a value with what the tests on this path have shown about it.
func (m *machine) refined(v *value) *value {
	if len(m.refinements) == 0 || v.settled() && (v.kind != list || len(v.parts) > 0) {
		return v
	}
	c := m.refinements[v.id]
	if c == nil || c.val == nil {
		return v
	}
	if v.kind != number || c.val.kind != number {
		return c.val
	}
	if v.class == ir.Bool && c.val.settled() {
		return c.val
	}
	narrowed := v.copy()
	narrowed.lo, narrowed.hi, narrowed.taint = max(v.lo, c.val.lo), min(v.hi, c.val.hi), v.taint&^(grows|stop)
	if narrowed.lo > narrowed.hi {
		return v
	}
	return narrowed
}

func (m *machine) refine(v, to *value) *value {
	m.learn(v, to)
	return m.refined(v)
}

func (m *machine) learn(v, to *value) {
	c := m.refinements[v.id]
	if c == nil {
		c = &cell{role: refinement}
		m.refinements[v.id] = c
	}
	m.set(c, to)
}

// assume records that a condition has the given truth on this path.
func (m *machine) assume(cond *value, truth bool) {
	if cond.settled() {
		return
	}
	m.learn(cond, boolean(truth))
	switch t := cond.extra.(type) {
	case test:
		op := t.op
		if !truth {
			op = opposite[op]
		}
		m.assumeTest(op, m.refined(t.x), m.refined(t.y))
	case consequence:
		t(m, boolean(truth).lo)
	}
}

func (m *machine) assumeTest(op token.Token, x, y *value) {
	switch {
	case x.class == ir.Bool && y.settled():
		m.assume(x, (op == token.EQL) == y.is(1))
	case x.kind == number && y.kind == number:
		if op == token.GTR || op == token.GEQ {
			x, y, op = y, x, mirrored[op]
		}
		m.assumeNumbers(op, x, y)
	case y.kind == null:
		m.assumeNil(x, y, op == token.EQL)
	case x.kind == text && y.kind == text && y.settled():
		m.assumeText(x, y, op)
	}
}

func (m *machine) assumeNumbers(op token.Token, x, y *value) {
	xlo, xhi, ylo, yhi := x.lo, x.hi, y.lo, y.hi
	gap := 1.0
	if x.class == ir.Float || op == token.LEQ {
		gap = 0
	}
	switch op {
	case token.EQL:
		xlo, xhi = max(xlo, ylo), min(xhi, yhi)
		ylo, yhi = xlo, xhi
	case token.NEQ:
		if ylo == yhi && xlo == ylo {
			xlo += gap
		} else if ylo == yhi && xhi == ylo {
			xhi -= gap
		} else if p, ok := x.extra.(progress); ok && ylo == yhi && p.step == 1 && p.base <= ylo && !m.frame.branchRejoins() {
			xhi = ylo - 1 // a counter that stops on equality never passes its limit
		}
	default:
		xhi, ylo = min(xhi, yhi-gap), max(ylo, xlo+gap)
	}
	m.narrow(x, xlo, xhi)
	m.narrow(y, ylo, yhi)
}

// branchRejoins reports whether both sides of the current branch come to one block before they leave their loop.
func (f *frame) branchRejoins() bool {
	blocks, end := f.Func.Blocks, len(f.Func.Blocks)
	if f.loop != nil {
		end = f.loop.end()
	}
	sides := make([]int, end)
	for i := f.block; i < end; i++ {
		for side, edge := range blocks[i].Edges {
			from := sides[i]
			if i == f.block {
				from = 1 << side
			}
			if edge.To < end {
				sides[edge.To] |= from
			}
		}
	}
	return slices.Contains(sides, 1|2)
}

func (m *machine) narrow(v *value, lo, hi float64) {
	if v.lo == v.hi || lo > hi {
		return
	}
	m.learn(v, &value{kind: number, class: v.class, id: v.id, lo: lo, hi: hi})
	if then, ok := v.extra.(consequence); ok && lo == hi {
		then(m, lo)
	}
}

func (m *machine) assumeNil(x, nilValue *value, isNil bool) {
	if isNil {
		m.refine(x, zeroes[cmp.Or(x.class, nilValue.class)])
		return
	}
	if then, ok := x.extra.(consequence); ok {
		then(m, 1)
	}
	rest := x.only().copy()
	if rest.kind == choice {
		rest.parts = rest.options()
		for i, part := range rest.parts {
			if part.kind == unknown {
				rest.parts[i] = part.copy()
				rest.parts[i].filled = true
			}
		}
	}
	rest.filled = rest.kind == unknown
	m.learn(x, rest)
}

func (m *machine) assumeText(x, y *value, op token.Token) {
	if op == token.EQL {
		m.refine(x, y.tainted(x.taint&(keyed|response)))
		return
	}
	if op != token.NEQ {
		return
	}
	rest := x.copy()
	rest.filled = x.filled || y.text == ""
	if options := x.spellings(); options != nil {
		left := slices.DeleteFunc(slices.Clone(options), func(s string) bool { return s == y.text })
		if rest.extra = left; len(slices.Compact(slices.Clone(left))) == 1 {
			rest = literal(left[0])
		}
	}
	m.learn(x, rest)
}
