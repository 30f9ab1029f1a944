package sim

import (
	"maps"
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

// probeLoop finds out which of a loop's remote calls it retries.
func (m *machine) probeLoop(loop *activation, entry *state) {
	steps, soft, hard, defers := m.steps, m.softLimit, m.hardLimit, slices.Clone(loop.frame.defers)
	for _, site := range loop.sites {
		key := mix(loop.id, site.At.ID)
		if _, probed := m.retries[key]; probed {
			continue
		}
		if site.Protocol == known.Assumed && !m.exhaustive() && (!loop.timed || !loop.near) {
			continue
		}
		if m.probed > m.allowed(allProbeSteps) || m.probed > farProbeSteps && !loop.near && !m.exhaustive() && !m.insideNearLoop(loop) {
			m.out.Incomplete = true
			break
		}
		var retry *model.Retry
		decided := true
		if shape := shapeOf(loop, site); !m.notRetries[shape] && (!m.exhaustive() || !inBackground(loop, site)) {
			var goesOn bool
			retry, decided, goesOn = m.probeSite(loop, entry, site)
			if !decided {
				break // the loop is too large to follow, whichever call fails
			}
			m.notRetries[shape] = goesOn && retry == nil && site.Protocol != known.Assumed && !loop.frame.code.pkg.Dependency && loop.library == nil
		}
		if decided {
			site.Undecided--
		}
		if m.retries[key] = retry; retry != nil {
			site.Retries = append(site.Retries, retry)
			m.out.Retries = append(m.out.Retries, retry)
		}
	}
	m.steps, m.softLimit, m.hardLimit, loop.frame.defers = steps, soft, hard, defers
}

// insideNearLoop reports whether a loop may be a layer under a retry that the function being run has set up.
func (m *machine) insideNearLoop(loop *activation) bool {
	for outer := loop.parent; outer != nil; outer = outer.parent {
		if outer.near && !outer.overItems && m.probed < allProbeSteps/3 {
			return true
		}
	}
	return false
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

// shapeOf identifies a loop and the calls that lead from it to a remote call, whoever has called the loop's function.
func shapeOf(loop *activation, site *model.Call) uint64 {
	id := uint64(loop.head)
	for place := range site.At.Outward() {
		if id = mix(mix(id, hashText(place.Func.Name)), uint64(place.Instr.Dst)); place.Frame == &loop.frame.Frame {
			break
		}
	}
	return id
}

func (m *machine) probeSite(loop *activation, entry *state, site *model.Call) (retry *model.Retry, decided, goesOn bool) {
	success := m.measure(loop, entry, site, model.Success, nil, false)
	sends := success.out.Sends
	goesOn = success.wentBack && !success.guessed
	if success.unsure || len(sends) == 0 || success.wentBack && loop.overItems {
		return nil, !success.unsure, goesOn
	}
	// A loop that does the same again after a success is periodic, or polls.
	periodic := success.wentBack && (len(sends) > 1 && sameOperation(sends[0], sends[1]) && sends[0].Route == sends[1].Route ||
		success.slept)
	if periodic && (!success.blocked || site.Protocol == known.Assumed) {
		return nil, true, goesOn
	}
	retry = &model.Retry{
		At: loop.at, Call: site, Resumes: success.wentBack || !success.exited, Periodic: periodic, Policy: m.policyPlace(loop),
	}
	if loop.library != nil {
		retry.Library, retry.Cure = loop.library.name, loop.library.cure
	}
	sawStatus := false
	var probed [][]*probe
	for _, fault := range faultsOf(site.Protocol) {
		if fault.Permanent() && !sawStatus {
			continue
		}
		if i := slices.IndexFunc(probed, func(earlier []*probe) bool { return standFor(earlier, fault) }); i >= 0 {
			for _, p := range probed[i] {
				retry.Outcomes = append(retry.Outcomes, p.outcomeAs(fault))
			}
			continue
		}
		probed = append(probed, m.variants(loop, entry, site, fault))
		for _, p := range probed[len(probed)-1] {
			if p.unsure {
				m.out.Incomplete = true
				return nil, false, false
			}
			goesOn = goesOn || len(p.out.Sends) > 1 && p.out.Sends[1].Moved
			if !p.repeats(success.wentBack) || periodic && len(p.out.Waits) > 0 {
				p.out.Sends = p.out.Sends[:min(1, len(p.out.Sends))]
			}
			sawStatus = sawStatus || p.out.SawStatus || p.sawInside
			retry.Requeues, retry.Brokered = retry.Requeues || p.requeued && success.wentBack && !periodic, retry.Brokered || p.brokered
			retry.Outcomes = append(retry.Outcomes, p.out)
		}
	}
	retried := retry.Retried()
	if len(retried) == 0 || site.Protocol == known.Assumed && !slices.ContainsFunc(retried, sleeps) {
		return nil, true, goesOn
	}
	if p := m.measure(loop, entry, site, model.Cancelled, nil, false); !p.unsure && p.repeats(success.wentBack) {
		retry.Outcomes = append(retry.Outcomes, p.out)
	}
	if site.Protocol != known.Assumed && slices.ContainsFunc(probed[0], func(p *probe) bool { return p.sentinels }) && probed[0][0].out.Fault != model.Failed {
		for _, p := range m.variants(loop, entry, site, model.Failed) {
			if !p.unsure && p.repeats(success.wentBack) {
				retry.OnSentinels = append(retry.OnSentinels, p.out)
			}
		}
	}
	retry.AfterWrite = slices.ContainsFunc(m.out.Calls, func(c *model.Call) bool {
		return !slices.Contains(c.Loops, loop.at) && (c.Method == "POST" || c.Method == "PUT" || creating.Starts(c.Method))
	})
	return retry, true, goesOn
}

var creating = known.Vocabulary{"create": true, "put": true, "add": true, "insert": true, "register": true}

func sleeps(o *model.Outcome) bool {
	return slices.ContainsFunc(o.Waits, func(w model.Wait) bool { return !w.Amount.Opaque && w.Amount.Max > 0 })
}

func sameOperation(a, b *model.Call) bool { return a.Target == b.Target && a.Payload == b.Payload }

// repeats reports whether the second call is the first again. Where a success ends the loop,
// it is unless the loop is seen to move on to another endpoint or item: a payload may hold the attempt's number.
func (p *probe) repeats(resumes bool) bool {
	sends := p.out.Sends
	if len(sends) < 2 || p.prompted || p.movedOn {
		return false
	}
	first, second := sends[0], sends[1]
	// A statement with other values is another operation, as in the search for a free name.
	if resumes || first.Protocol == known.SQL {
		return sameOperation(first, second) && first.Route == second.Route
	}
	return first.URL == second.URL && !second.Moved
}

// pick marks an item that a loop takes, if it is not one that the first attempt had.
func (p *probe) pick(v *value, which uint64) *value {
	switch {
	case p == nil:
	case p.sends == 0:
		p.picked[which] = true
	case !p.picked[which] && !v.has(unstable):
		p.movedOn = p.movedOn || p.loop.overItems && !v.class.Numeric()
		return v.tainted(moved)
	}
	return v
}

// variants probes each path back that an unknown detail of the failure selects.
func (m *machine) variants(loop *activation, entry *state, site *model.Call, fault model.Fault) (probes []*probe) {
	for work := []map[*ir.Instr]bool{{}}; len(work) > 0 && len(probes) < mostVariants; work = work[1:] {
		p := m.measure(loop, entry, site, fault, maps.Clone(work[0]), false)
		probes = append(probes, p)
		if !p.repeats(false) && slices.ContainsFunc(p.out.Between, func(c *model.Call) bool { return c.AfterFailure }) && m.exhaustive() {
			probes = append(probes, m.measure(loop, entry, site, fault, maps.Clone(work[0]), true))
		}
		prefix := maps.Clone(work[0])
		for _, branch := range p.asked {
			other := maps.Clone(prefix)
			other[branch], prefix[branch] = true, false
			work = append(work, other)
		}
	}
	return probes
}

func (m *machine) measure(loop *activation, entry *state, site *model.Call, fault model.Fault, choices map[*ir.Instr]bool, outage bool) *probe {
	p := &probe{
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

func (p *probe) waitGrows() bool {
	return slices.ContainsFunc(p.out.Waits[min(p.lastWaits, len(p.out.Waits)):], func(w model.Wait) bool { return w.Amount.Growing })
}

// conclude marks the waits of the last pass, which has had any clamp applied.
func (p *probe) conclude() {
	for i := p.lastWaits; p.late && i < len(p.out.Waits); i++ {
		p.out.Waits[i].Late = true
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

// policyPlace returns where the value that configures a retry helper was made.
func (m *machine) policyPlace(loop *activation) *model.Place {
	if loop.library != nil {
		return loop.library.configured
	}
	for _, arg := range loop.frame.args {
		if v := arg.only().unboxed(); v.kind == pointer && v.cell.at != nil {
			return v.cell.at
		}
	}
	return nil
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
		out.Doubtful = out.Doubtful || why.cause&response != 0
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

func (p *probe) classified() { p.classifiedBy(true) }

// classifiedBy records a test of the error, which may or may not tell one kind of network failure from another.
func (p *probe) classifiedBy(tellsApart bool) {
	if p.failing() {
		p.out.Classified, p.opaqueLook = true, p.opaqueLook || tellsApart
	}
}

func (p *probe) sawStatus(named bool) {
	if p.failing() {
		p.out.Classified, p.out.SawStatus, p.out.Named = true, true, p.out.Named || named
	}
}

// judges reports whether unseen code is given the failed response, and so may turn it into an error.
func (p *probe) judges(c *call) bool {
	return p.failing() && !ir.Standard(ir.PathOf(c.name)) && slices.ContainsFunc(c.args, func(v *value) bool {
		v = v.only()
		return v.has(status) || v.kind == pointer && v.cell.find("StatusCode") != nil
	})
}

func (p *probe) watch(node *contextNode) {
	if p != nil && !slices.Contains(p.watched, node) {
		p.watched = append(p.watched, node)
		p.out.Watches = append(p.out.Watches, &node.Context)
	}
}

// wait records a pause, which the given contexts, or something else if stoppable, can cut short.
func (m *machine) wait(amount *value, watches []*contextNode, stoppable bool) {
	p := m.probe
	if !p.failing() {
		if p != nil && p.sends > 0 {
			p.slept, p.blocked = p.slept || amount.extra != (event{}) && amount.hi > 0, true
		}
		return
	}
	if amount.kind != number {
		amount = m.fresh(ir.Duration, lost)
	}
	w := model.Wait{At: m.here(), Amount: amount.amount(), Stoppable: stoppable}
	w.Incidental = m.loop != p.loop && m.loop != nil && m.loop.head >= 0 && m.loop.frame != p.loop.frame && !w.Amount.Opaque
	if w.Timer = w.At; w.At.Instr.Op != ir.Call {
		w.Timer = p.timer
	}
	for _, node := range watches {
		if node != nil {
			w.Watches = append(w.Watches, &node.Context)
			p.watch(node)
		}
	}
	p.out.Waits = append(p.out.Waits, w)
	m.set(p.waited, arithmetic(add, ir.Duration, p.waited.val, amount))
}

// named records that the code singles out the present fault.
func (p *probe) named(is bool) {
	if is && p.failing() {
		p.out.Named = true
	}
}

func (p *probe) fault() model.Fault {
	if p == nil {
		return model.Success
	}
	return p.out.Fault
}

// sawStatus records a look at the status. Every RPC client and SDK reads it, so their looks do not count.
func (m *machine) sawStatus(named bool) {
	p := m.probe
	if !p.failing() {
		return
	}
	// The look belongs to the innermost function that is on the way to the call, or that holds the loop.
	f := m.frame
	for f != p.loop.frame && f.parent != nil && !p.site.At.Within(&f.Frame) {
		f = f.parent
	}
	if pkg := f.code.pkg; pkg != p.loop.frame.code.pkg && pkg != m.Package(m.out.Func.Name) && (p.site.Protocol.RPC() || pkg.Dependency) {
		p.classifiedBy(false)
		p.sawInside = true
		return
	}
	p.out.SawHere = p.out.SawHere || f.code.pkg == p.loop.frame.code.pkg || f.code.pkg == m.Package(m.out.Func.Name)
	p.sawStatus(named)
}

// event marks a wait that no timer ends.
type event struct{}

func (m *machine) untilEvent() *value {
	amount := m.fresh(ir.Duration, lost)
	amount.lo, amount.extra = 0, event{}
	return amount
}

// isOperation reports whether a frame is the func that the user has handed to the probed loop's helper, or passes its result on.
func (p *probe) isOperation(f *frame) bool {
	if !f.Func.Is(ir.Closure) && !f.code.pkg.Dependency || f.Depth <= p.loop.frame.Depth {
		return false
	}
	for between := f.parent; between != p.loop.frame && between != nil; between = between.parent {
		if !between.Func.Is(ir.Closure) && between.code.pkg != p.loop.frame.code.pkg {
			return false
		}
	}
	return f.Func.Is(ir.Closure) || f.code.pkg == p.loop.frame.code.pkg
}

// markMovedText marks the strings that a loop carries from pass to pass and has changed, such as a name that it shortens.
func (m *machine) markMovedText(loop *activation) {
	if loop.head < 0 {
		return
	}
	changes, _, _ := m.differences(m.freeze(), loop.start)
	m.resume(m.at)
	for _, ch := range changes {
		if ch.cell.owner == loop.frame && ch.a != nil && ch.b != nil && ch.a.kind == text && ch.a.id != ch.b.id && !ch.a.has(unstable) && !ch.b.isZero() {
			m.set(ch.cell, ch.a.tainted(moved))
		}
	}
}
