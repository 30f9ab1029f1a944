package sim

import (
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// activation is a running loop: in a function's blocks, through recursion, or inside a library.
type activation struct {
	at     *model.Place
	id     uint64
	parent *activation
	frame  *frame
	// head is the index of the loop's first block, or -1.
	head int
	// iterate runs one pass from the current state. It adds to back, and calls leave.
	iterate func()
	// start is where the current pass began, and back the paths that go round again.
	start, back *state
	exits       []ending
	// counted is set if the loop's condition was decided in the last pass.
	counted, overItems bool
	// candidate is set if the loop is to be probed, and wentRound once the survey has seen it repeat.
	candidate, wentRound bool
	// near is set if the function that is run holds the loop or calls its helper, and timed once a timer has run in it.
	near, timed bool
	// last is set during the pass that stands for all later ones.
	last bool
	// sites are the distinct remote calls that the survey met inside.
	sites   []*model.Call
	library *policy
	args    []*cell
}

func (m *machine) leave(loop *activation, exit ending) {
	if m.probe != nil && m.probe.loop == loop {
		m.probe.left(exit.state)
	} else {
		loop.exits = append(loop.exits, exit)
	}
}

func (m *machine) runLoop(f *frame, head int) {
	block := &f.Func.Blocks[head]
	f.block, f.step = head, len(block.Instrs)-1
	outer := f.loop
	loop := &activation{at: m.here(), frame: f, head: head, overItems: block.OverItems}
	loop.candidate = block.MayRetry && f.Func.Is(ir.MayRetry) && m.isCandidate()
	loop.id = loop.at.ID
	loop.iterate = func() {
		f.loop = loop
		m.runBlock(f, head)
		counted := f.unbranched && len(block.Edges) == 2
		m.runBlocks(f, head+1, block.LoopEnd)
		f.loop, loop.counted = outer, counted
	}
	m.repeat(loop)
	for _, exit := range slices.Backward(loop.exits) {
		m.route(f, exit.to, exit.state)
	}
}

func (m *machine) pass(loop *activation) *state {
	loop.start, loop.back = m.freeze(), nil
	loop.iterate()
	return loop.back
}

// cheapPass is the most instructions that a pass may take for a counted loop to be run to its end.
const cheapPass = 150

// repeat runs a loop: exactly while that is decided and cheap, then once more with all that changes made unknown.
func (m *machine) repeat(loop *activation) {
	loop.parent, m.loop = m.loop, loop
	inner, timers := m.probe.enterLoop(), m.timers
	loop.near = loop.candidate && m.isNear(loop)
	var entry *state
	for passes, widened := 0, false; ; passes++ {
		before := m.steps
		back := m.pass(loop)
		if entry == nil {
			entry = loop.start
		}
		if back == nil || widened {
			break
		}
		m.resume(back)
		loop.wentRound = true
		exact := loop.counted && passes < longestList && len(loop.sites) == 0 && !inner.sentSince() &&
			(loop.overItems || m.steps-before < cheapPass)
		if !exact && !m.widen(nil, loop.start, nil) && !loop.counted && (m.probe == nil || len(loop.exits) > 0) {
			break
		}
		widened, loop.last = !exact, !exact
	}
	switch {
	case m.probe != nil:
		m.leaveInnerLoop(loop, inner)
	case len(loop.sites) > 0 && loop.wentRound:
		loop.timed = m.timers > timers
		m.probeLoop(loop, entry)
	default:
		for _, site := range loop.sites {
			site.Undecided--
		}
	}
	m.loop = loop.parent
}

// widen makes each cell that has changed since a pass began stand for its values in all later passes.
// In a probe, done holds the cells that need no widening, and older is where the pass before began.
func (m *machine) widen(older, start *state, done map[*cell]bool) (changed bool) {
	now := m.freeze()
	changes, _, _ := m.differences(now, start)
	changes = slices.DeleteFunc(changes, func(ch change) bool {
		c := ch.cell
		return c.role == ghost || c.role == refinement || c.born > start.ended || ch.a == nil || ch.b == nil || same(ch.a, ch.b)
	})
	earlier := make([]*value, len(changes))
	if older != nil {
		m.moveTo(older)
		for i, ch := range changes {
			earlier[i] = m.own(ch.cell)
		}
	}
	m.resume(now)
	w := widening{m, done != nil}
	for i, ch := range changes {
		if done[ch.cell] {
			w.markOverflow(ch.cell)
			continue
		}
		if v := w.value(earlier[i], ch.b, ch.a, 2); v != ch.a {
			m.set(ch.cell, v)
			// A cell that an earlier pass of a probe has made, and then left behind, holds no state of the loop.
			if changed = changed || done == nil || ch.cell.born < m.probe.failure; done != nil {
				done[ch.cell] = true
			}
		}
	}
	return changed
}

// widening generalises from the values of three passes. Only the probed loop's own changes count attempts.
type widening struct {
	*machine
	counts bool
}

func (w widening) value(earlier, last, now *value, depth int) *value {
	switch {
	case same(last, now) || now.has(unstable) && last.has(unstable) && now.class != ir.Duration:
		return now
	case last.kind == number && now.kind == number:
		return w.number(earlier, last, now)
	case last.kind == pointer && now.kind == pointer:
		// The state may live in an object that each pass makes anew.
		if depth > 0 && last.cell != now.cell && now.class == ir.Pointer && last.cell.born > w.began {
			for _, kid := range now.cell.kids {
				if old := last.cell.find(kid.slot.name); old != nil && kid.val != nil {
					if v := w.value(nil, w.own(old), kid.val, depth-1); v != kid.val {
						w.set(kid, v)
					}
				}
			}
		}
		return now
	case last.kind == record && now.kind == record && len(now.parts) > 0:
		fields := slices.Clone(now.parts[1:])
		for i, s := range now.slots() {
			var first *value
			if earlier != nil {
				first = project(earlier, s)
			}
			fields[i] = w.value(first, project(last, s), fields[i], depth)
		}
		return makeRecord(now.base(), now.slots(), fields)
	case now.kind == list && (last.kind == list || last.kind == null) && now.lo != last.lo:
		grown := now.copy()
		if grown.id = w.tick(); now.lo > last.lo {
			grown.hi = infinity
		} else {
			grown.lo = 0
		}
		return w.counting(grown)
	case now.class == ir.Error || now.class == ir.Context || w.counts && (now.kind == text || now.kind == boxed) || last.kind == null:
		return now
	}
	return join(last, now, reason{id: w.tick(), cause: lost})
}

func (w widening) counting(v *value) *value {
	if w.counts {
		v.taint |= counter
	}
	return v
}

func (w widening) number(earlier, last, now *value) *value {
	v := w.counting(now.copy())
	v.id, v.extra, v.hint = w.tick(), nil, nil
	rises, falls := now.lo >= last.lo && now.hi >= last.hi, now.lo <= last.lo && now.hi <= last.hi
	switch {
	case now.class == ir.Bool:
		v.lo, v.hi = min(last.lo, now.lo), 1
		if now.lo == now.hi && now.cause == 0 && (earlier == nil || !same(earlier, now)) && w.counts {
			return now // a flag that has been set stays set, or is widened after the next pass
		}
		v.lo = 0
		return v
	case rises && !falls:
		v.hi = infinity
	case falls && !rises:
		v.lo = -infinity
	case now.has(clock | random):
		return now
	default:
		v.lo, v.hi = min(v.lo, 0), infinity
		if last.lo < 0 {
			v.lo = -infinity
		}
	}
	if w.counts && earlier != nil && earlier.kind == number && earlier.lo == earlier.hi && last.lo == last.hi && now.lo == now.hi {
		if step := now.lo - last.lo; step == last.lo-earlier.lo {
			v.extra = progress{now.lo, step}
		} else if step > last.lo-earlier.lo && last.lo > earlier.lo {
			v.taint |= grows
		}
	}
	return v
}

// markOverflow notes that a number which every pass multiplies, and none clamps, wraps around.
func (w widening) markOverflow(c *cell) {
	if v := c.val; v != nil && v.extra == (product{}) && v.has(grows) && v.hi == infinity && v.class != ir.Float {
		v = v.tainted(overflows)
		v.lo = -infinity
		w.set(c, v)
	}
}

// runRecursive runs a function that may call itself as a loop whose back edges are those calls.
func (m *machine) runRecursive(f *frame) {
	loop := &activation{at: m.here(), frame: f, head: -1, id: mix(f.ID, 47), candidate: (f.Func.Is(ir.Sends) || hasFunc(f.args) || f.Depth == 0) && m.isCandidate()}
	for _, arg := range f.args {
		loop.args = append(loop.args, &cell{val: arg, role: register, owner: f})
	}
	f.recursion = loop
	loop.iterate = func() {
		for i, arg := range loop.args {
			f.regs[i] = arg.val
		}
		f.pending[0], f.returns = m.at, nil
		m.runBlocks(f, 0, len(f.Func.Blocks))
		for _, r := range f.returns {
			m.leave(loop, r)
		}
		if m.probe == nil {
			loop.back = nil // the survey has gone on after each call
		}
	}
	m.repeat(loop)
	f.returns = loop.exits
}

// recursionOf returns the loop that a call continues. A helper that is given another operation starts its own,
// and a function that retries a call of itself is followed once.
func (m *machine) recursionOf(target *code, args []*value) *activation {
	nested := 0
	for f := m.frame; f != nil; f = f.parent {
		if f.code != target {
			continue
		}
		if f.recursion != nil && slices.EqualFunc(f.args, args, sameRole) && (nested > 0 || f.loop == nil || !f.loop.candidate || f.loop.overItems) {
			return f.recursion
		}
		if nested++; nested == 3 {
			return &activation{}
		}
	}
	return nil
}

// restartsInBackground reports whether a recursion leads through a goroutine with a loop of its own, such as one that reconnects.
func (m *machine) restartsInBackground(loop *activation, c *call) bool {
	if loop.frame == nil {
		return false
	}
	for f := m.frame; f != loop.frame; f = f.parent {
		if f.Entry == model.Spawned && !f.Func.Is(ir.Closure) && f.Func.Is(ir.Loops) {
			return true
		}
	}
	return c.entry == model.Spawned && loop.frame.Func.Is(ir.Loops)
}

// sameRole reports whether an argument of a recursive call is no other operation, and no inner part of a decorator.
func sameRole(a, b *value) bool {
	if a.kind == boxed && b.kind == boxed && a.class != ir.Error {
		return a.text == b.text
	}
	return a.kind != function || a.text == b.text
}

func (m *machine) recur(loop *activation, c *call) *value {
	if loop.frame == nil || m.probe == nil || m.at.sent < m.probe.pass && m.probe.loop != loop {
		if m.probe == nil && loop.frame != nil && !loop.wentRound && len(loop.sites) > 0 {
			// The loop is known by the call that leads back.
			loop.wentRound, loop.at = true, m.here().Inward()[loop.frame.Depth]
		}
		return m.results(c, m.tick(), lost)
	}
	for i, arg := range c.args {
		m.set(loop.args[i], arg)
	}
	loop.back = m.merge(loop.back, m.at)
	return nil
}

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
