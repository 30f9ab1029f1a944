package sim

import (
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// This file runs the retry loop of a library whose source is not read.

// policy is how a library that is known from the tables retries.
type policy struct {
	name, cure string
	// attempts and wait are numbers; no limit is an infinite number of attempts.
	attempts, wait *value
	context        *contextNode
	// configured is where the policy was set.
	configured *model.Place
	// again says whether the result of an attempt is retried.
	again func(result *value) *value
}

// retryIn runs a library's retry loop around an attempt.
func (m *machine) retryIn(p policy, attempt func() *value) *value {
	if p.attempts.hi <= 1 {
		return attempt()
	}
	count, result := &cell{val: zeroes[ir.Int], role: register}, &cell{role: register}
	loop := &activation{at: m.here(), frame: m.frame, head: -1, library: &p, candidate: m.made == nil, wentRound: true}
	loop.id = mix(loop.at.ID, hashText(p.name))
	loop.iterate = func() {
		r := attempt()
		if r == nil {
			return
		}
		m.set(result, r)
		m.set(count, arithmetic(add, ir.Int, count.val, yes))
		m.probe.lookedAt(nil)
		goesOn := m.probe != nil && m.isDone(p.context) != model.Yes
		if m.stayIf(loop, boolean(goesOn)) && m.stayIf(loop, p.again(r)) && m.stayIf(loop, m.compare(less, count.val, p.attempts)) {
			m.wait(p.wait, []*contextNode{p.context}, p.context == nil)
			loop.back = m.at
		}
	}
	m.repeat(loop)
	var end *state
	for _, exit := range loop.exits {
		end = m.merge(end, exit.state)
	}
	if end == nil {
		return nil
	}
	m.resume(end)
	return result.val
}

// stayIf leaves a library's loop on the paths where a condition is false, and reports whether any is left.
func (m *machine) stayIf(loop *activation, cond *value) bool {
	switch {
	case cond == nil:
		return false
	case cond.is(1):
		return true
	case cond.is(0):
		m.leave(loop, ending{state: m.at})
		return false
	}
	start := m.freeze()
	m.at.cond = cond
	m.leave(loop, ending{state: m.at})
	m.resume(start)
	m.at.cond = cond
	m.assume(cond, true)
	return true
}

// pause returns a wait of unknown length up to a ceiling.
func (m *machine) pause(ceiling float64, jitter bool) *value {
	wait := m.fresh(ir.Duration, hasUnit)
	if wait.lo, wait.hi = 1, ceiling; jitter {
		wait.taint |= random
	}
	return wait
}

func retriesErrors(result *value) *value {
	if err := errorOf(result); err != nil {
		return negate(compareEqual(err, nilError))
	}
	return no
}

// retriesTransient is the policy of a client that knows which of its failures may pass.
func (m *machine) retriesTransient(result *value) *value {
	if fault := m.probe.out.Fault; fault.Permanent() || fault == model.Cancelled {
		return no
	}
	return retriesErrors(result)
}
