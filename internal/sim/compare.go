package sim

import (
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

func whenTrue(then consequence) consequence {
	return func(m *machine, truth float64) {
		if truth == 1 {
			then(m, truth)
		}
	}
}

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
	if y.kind == null && x.class.Scalar() {
		y = zeroes[x.class] // the zero of a type parameter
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
		until := &hint{passes: -1, started: startOf(x), renewed: x.hint != nil && x.hint.renewed}
		// A plain number that depends on the clock may count anything.
		if y.class == ir.Duration || y.class == ir.Time {
			until.limit = y
		}
		v.hint = sooner(v.hint, until)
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
	case meansEmpty(y) && hasFailed(x), meansEmpty(x) && hasFailed(y):
		return model.No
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
