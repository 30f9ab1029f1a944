package sim

import (
	"math"
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

const (
	// mostSites is how many remote calls of one loop are probed, and mostVariants how many paths back for each fault.
	mostSites, mostVariants = 8, 6
	// exactPasses are run as they are; then come up to latePasses that stand for all the rest.
	exactPasses, latePasses = 2, 4
)

// probe is one run of a loop in which one remote call always ends in the same way, and everything else succeeds.
// Its methods do nothing on nil, which is the survey.
type probe struct {
	loop *activation
	site *model.Call
	out  *model.Outcome
	pass int
	late bool
	// waited is the time since the last attempt.
	waited *cell
	// failure is the identity of the error, and sends how often the call was made, inner retries included.
	failure uint64
	sends   int
	// timer is where the latest timer was started.
	timer *model.Place
	// routine lists the other calls that are made before any failure.
	routine []uint64
	// choices fixes the branches that depend on unknown details of the failure; asked lists those that were met.
	choices map[*ir.Instr]bool
	asked   []*ir.Instr
	// leftAfterWait is the latest pass in which a path waited and then left the loop.
	leftAfterWait int
	// outage makes the calls that follow a failure, such as a status read or a fallback, fail too.
	outage bool

	// slept and blocked are set if a success is followed by a timed wait, or by any.
	slept, blocked bool
	// lostExit is set if something that was not followed may end the loop, and sentinels if it tests for errors of its own.
	lostExit, sentinels bool
	// clamped is set if a growing wait has met a ceiling on some path, and rewound if something was asked to seek.
	clamped, rewound bool
	// lastWaits is how many waits came before the current pass.
	lastWaits int
	// picked holds the items that were chosen before the first attempt.
	picked map[uint64]bool
	// sawInside is set if a client has looked at the status, movedOn if the loop has taken its next item.
	sawInside, movedOn bool
	// sentIn is the pass of the latest attempt.
	sentIn int
	// guessed is set if a func value that is not visible was called.
	guessed bool
	// looks are the tests that were made of the failure, and opaqueLook is set if there were others.
	looks                                                  []look
	opaqueLook                                             bool
	exited, wentBack, requeued, brokered, prompted, unsure bool
	watched                                                []*contextNode
}

var (
	httpFaults  = append([]model.Fault{model.Dropped, 503, model.Refused, model.TimedOut, 429, 500}, model.PermanentStatuses...)
	rpcFaults   = append([]model.Fault{model.Unavailable, model.TimedOut, model.ResourceExhausted, model.Internal}, model.PermanentCodes...)
	dialFaults  = []model.Fault{model.Refused, model.TimedOut}
	otherFaults = []model.Fault{model.Failed}
)

func faultsOf(protocol known.Protocol) []model.Fault {
	switch {
	case protocol == known.HTTP:
		return httpFaults
	case protocol.RPC():
		return rpcFaults
	case protocol == known.Dial:
		return dialFaults
	}
	return otherFaults
}

// inBackground reports whether a call is made by a goroutine that a pass of the loop starts and leaves running.
func inBackground(loop *activation, site *model.Call) bool {
	last := site.At
	for last = range site.At.Waited() {
		if last.Frame == &loop.frame.Frame {
			return false
		}
	}
	return last.Entry == model.Spawned
}

// fansOut reports whether a call is made by one of many goroutines that a pass starts,
// or by one that a loop which goes on after a success does not hear from.
func fansOut(loop *activation, site *model.Call, resumes bool) bool {
	for place := range site.At.Outward() {
		if place.Entry == model.Spawned && place.Caller != nil && place.Caller.Frame == &loop.frame.Frame && loop.head >= 0 {
			inner := site.Loops[slices.Index(site.Loops, loop.at)+1:]
			return len(inner) > 0 && inner[0].Frame == &loop.frame.Frame || resumes && !slices.ContainsFunc(loop.frame.Func.Blocks[loop.head:loop.end()], receives)
		}
	}
	return false
}

func receives(block ir.Block) bool {
	return slices.ContainsFunc(block.Instrs, func(in ir.Instr) bool { return in.Op == ir.Select || in.Op == ir.Receive })
}

func (m *machine) measure(loop *activation, entry *state, site *model.Call, fault model.Fault, choices map[*ir.Instr]bool, outage bool) (p *probe) {
	p = &probe{
		loop: loop, site: site, out: &model.Outcome{Fault: fault}, choices: choices, outage: outage,
		waited: &cell{val: zeroes[ir.Duration], role: ghost}, failure: m.tick(), picked: map[uint64]bool{},
	}
	f, innermost, block, step := m.frame, m.frame.loop, m.frame.block, m.frame.step
	m.probe, m.steps, m.softLimit, m.hardLimit = p, 0, m.allowed(probeSteps), 2*m.allowed(probeSteps)
	defer func() {
		if cause := recover(); cause == errExhausted { //nolint:errorlint // A panic value, never wrapped.
			p.unsure = true
			clear(f.pending[loop.head+1 : max(loop.head+1, loop.end())])
		} else if cause != nil {
			panic(cause)
		}
		p.conclude()
		m.probe, m.frame, m.loop, m.probed = nil, f, loop, m.probed+m.steps
		f.loop, f.block, f.step = innermost, block, step
	}()
	m.resume(entry)
	var older *state
	widened := map[*cell]bool{}
	for p.pass = 1; ; p.pass++ {
		p.lastWaits = len(p.out.Waits)
		back := m.pass(loop)
		// A recursion on a path that never makes the call does not send it again.
		if back == nil || loop == loop.frame.recursion && back.sent == 0 && len(p.out.Sends) > 0 {
			// A loop that tests for success at its top has gone back only to leave.
			p.wentBack = p.wentBack && (len(p.out.Sends) > 1 || p.slept || !p.exited)
			p.bound(len(p.out.Sends))
			p.out.Counted = p.out.Retried()
			p.out.WaitsLast = p.out.WaitsLast || p.leftAfterWait == p.pass
			return p
		}
		p.wentBack = p.wentBack || back.sent > 0
		m.resume(back)
		if p.pass == 1 {
			m.markMovedText(loop)
		}
		start := loop.start
		switch {
		case fault == model.Success && (p.pass == exactPasses || loop.overItems), p.pass >= exactPasses && !p.repeats(false) && !p.repeats(true):
			return p
		case p.pass >= exactPasses:
			changed := m.widen(older, start, widened)
			if p.late && (len(widened) == 0 || !changed && p.pass >= exactPasses+2 && !p.waitGrows()) || p.pass == exactPasses+latePasses {
				p.out.Bounded = p.out.Bounded || changed || back.sent < p.pass
				return p
			}
			p.late = true
		}
		older = start
	}
}

// conclude marks the waits of the last pass, which has had any clamp applied.
func (p *probe) conclude() {
	for i := p.lastWaits; p.late && i < len(p.out.Waits); i++ {
		w := &p.out.Waits[i]
		w.Late, w.Amount.Growing = true, w.Amount.Growing && !p.clamped
	}
	// An unknown that is no limit on the count may be a judgement of the failure.
	p.out.Doubtful = p.out.Doubtful || p.lostExit && !p.out.Counted
}

// end returns the index after a loop's last block; the recursion of a function spans all of them.
func (loop *activation) end() int {
	switch {
	case loop.head >= 0:
		return loop.frame.Func.Blocks[loop.head].LoopEnd
	case loop.library == nil:
		return len(loop.frame.Func.Blocks)
	}
	return 0
}

// noLimit is the count from which a limit on attempts is only a way of writing "for ever".
const noLimit = math.MaxInt32

func (p *probe) bound(attempts int) {
	if attempts >= noLimit {
		return
	}
	if p.out.Bounded = true; p.out.Attempts == 0 || attempts < p.out.Attempts {
		p.out.Attempts = attempts
	}
}

// left records why a path leaves the probed loop.
func (p *probe) left(s *state) {
	if s.sent == 0 {
		return
	}
	p.exited = true
	why, found := decision(s, p.loop.start)
	if found {
		p.mayEnd(why, s.sent)
	}
	if p.waited.val.hi > 0 {
		p.leftAfterWait, p.out.WaitsLast = p.pass, p.out.WaitsLast || why.cause&counter != 0
	}
}

// mayEnd records that the retry ends on some paths, after a number of attempts.
func (p *probe) mayEnd(why reason, attempts int) {
	out := p.out
	if why.cause&clock != 0 {
		out.Bounded, out.Timed = true, true
		if why.hint != nil && why.hint.limit != nil && out.TimeLimit == nil {
			limit := why.hint.limit.amount()
			out.TimeLimit, out.Started = &limit, why.hint.started
		}
	}
	out.Counted = out.Counted || why.cause&counter != 0 && (why.hint == nil || why.hint.passes < noLimit)
	p.lostExit = p.lostExit || why.cause&lost != 0 && why.cause&clock == 0
	switch {
	case why.hint != nil && why.hint.passes >= 0:
		p.bound(attempts + int(min(why.hint.passes, noLimit)))
	case why.cause&counter != 0, p.late && why.cause&(outside|lost) != 0, p.late && why.cause&response == 0:
		out.Bounded = true
	}
	if !p.late && attempts <= 1 {
		// What is neither a setting, a count nor the clock can only be something about the failure.
		out.Doubtful = out.Doubtful || why.cause&response != 0 || why.cause&(outside|lost|counter|clock) == 0
		out.Optional = out.Optional || why.cause&(outside|lost) != 0 && why.cause&clock == 0
	}
}

// skipped records that a path which avoided the probed call was set aside.
func (p *probe) skipped(s, since *state) {
	if why, found := decision(s, since); p != nil && found && why.cause&(counter|clock) != 0 {
		p.mayEnd(why, s.sent)
	}
}

// choose decides a branch between two paths back that depends on an unknown detail of the failure.
func (p *probe) choose(f *frame, block *ir.Block, branch *ir.Instr, cond *value) (truth, decided bool) {
	cause := cond.taint | cond.cause
	if p.choices == nil || f.loop != p.loop || cause&response == 0 || cause&(counter|clock) != 0 ||
		slices.ContainsFunc(block.Edges, func(e ir.Edge) bool { return e.To < p.loop.head || e.To >= p.loop.end() }) {
		return false, false
	}
	truth, fixed := p.choices[branch]
	if !fixed && !slices.Contains(p.asked, branch) {
		p.asked = append(p.asked, branch)
	}
	return truth, true
}

// plausible keeps the returns of a function that follow the probed call and report no error but its own.
func (p *probe) plausible(f *frame, returns []ending) []ending {
	latest := slices.MaxFunc(returns, func(a, b ending) int { return a.state.sent - b.state.sent }).state
	returns = slices.DeleteFunc(returns, func(r ending) bool {
		if r.state.sent < latest.sent {
			p.skipped(r.state, ancestor(r.state, latest))
		}
		return r.state.sent < latest.sent
	})
	i := slices.IndexFunc(returns, func(r ending) bool { return !failed(r.result) })
	if i < 0 {
		return returns
	}
	good := returns[i].state
	return slices.DeleteFunc(returns, func(r ending) bool {
		if !failed(r.result) {
			return false
		}
		why, _ := decision(r.state, ancestor(r.state, good))
		if p.out.Fault == model.Success {
			// An operation that makes an error of what a good answer says is waiting for a state.
			return why.cause&response == 0 || r.state.sent == 0 || !p.isOperation(f)
		}
		return !errorOf(r.result).has(response) && why.cause&(response|counter|clock) == 0
	})
}

// innerLoop is what a probe had seen when a loop inside the probed one began.
type innerLoop struct {
	*probe
	sends, waits int
	before       model.Outcome
}

func (p *probe) enterLoop() innerLoop {
	if p == nil {
		return innerLoop{}
	}
	return innerLoop{p, p.sends, len(p.out.Waits), *p.out}
}

func (i innerLoop) sentSince() bool { return i.probe != nil && i.probe.sends > i.sends }

// leaveInnerLoop records a retry inside the probed one as a layer, and sets its waits aside.
func (m *machine) leaveInnerLoop(loop *activation, inner innerLoop) {
	p := m.probe
	if inner.sentSince() && (loop.library != nil || loop.frame.code.pkg.Dependency) {
		// A library looks at the status for its own retry, and the code around it is none the wiser.
		p.out.SawStatus, p.out.Named = inner.before.SawStatus, inner.before.Named
	}
	retry := m.retries[mix(loop.id, p.site.At.ID)]
	if retry == nil || p.sends-inner.sends < 2 {
		return
	}
	p.out.Waits = p.out.Waits[:inner.waits]
	counted := slices.ContainsFunc(p.out.Inner, func(l model.Layer) bool { return l.Retry == retry })
	if outcome := retry.Under(p.out.Fault); outcome != nil && p.pass == 1 && !counted {
		p.out.Inner = append(p.out.Inner, model.Layer{Retry: retry, Outcome: outcome})
	}
}

func (p *probe) giveUp() {
	if p != nil {
		p.unsure = true
	}
}

func (p *probe) failing() bool { return p != nil && p.sends > 0 && p.out.Fault != model.Success }

func (p *probe) cancelled() bool { return p.failing() && p.out.Fault == model.Cancelled }

func (p *probe) fault() model.Fault {
	if p == nil {
		return model.Success
	}
	return p.out.Fault
}
