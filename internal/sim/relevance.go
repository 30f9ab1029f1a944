package sim

import (
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// This file decides which calls are followed. Every function has a run of its own,
// so a callee is followed only where its caller can tell it something, or needs something from it.

const (
	// smallFunction is the size up to which a function is run for its result alone.
	smallFunction = 160
	// farthestSetting is how many of the user's functions a client or policy is followed through.
	farthestSetting = 4
)

func (m *machine) worthEntering(target *code, c *call, bindings []*value) bool {
	fn := target.fn
	if !m.relevant(target, c, len(bindings) > 0) {
		return false
	}
	if m.steps > m.softLimit || m.frame != nil && m.frame.Depth >= deepestCall {
		if fn.Is(ir.Sends|ir.Dynamic) && (m.probe != nil || !m.exhaustive() || m.mayReach(fn)) {
			m.out.Incomplete = true
			m.abandon()
		}
		return false
	}
	return true
}

func (m *machine) relevant(target *code, c *call, captures bool) bool {
	fn := target.fn
	returnsReference := slices.ContainsFunc(fn.Results, ir.Class.Reference)
	informed := captures || slices.ContainsFunc(c.args, informative)
	switch {
	case len(fn.Results) == 0 && !fn.Is(ir.Sends|ir.Closure|ir.Promises) && isLogging(ir.Base(fn.Name)) && !hasFunc(c.args):
		return false
	case fn.Is(ir.Closure), fn.Is(ir.Promises) && m.made == nil, fn.Is(ir.Builds) && (returnsReference || informed && !fn.Is(ir.Sends)), m.frame == nil:
		return true
	case m.made != nil:
		return fn.Is(ir.Writes) && (informed && !fn.Is(ir.Sends) || target.pkg == m.frame.code.pkg) ||
			!fn.Is(ir.Sends) && len(fn.Results) > 0 && (fn.Size <= smallFunction || returnsReference && target.pkg == m.frame.code.pkg)
	case m.probe != nil && (fn.Is(ir.Sends|ir.Modeled) || fn.Is(ir.Dynamic|ir.Writes) && m.nearProbedLoop(target) || slices.ContainsFunc(c.args, func(v *value) bool { return v.has(response | counter) })):
		return true
	case m.exhaustive() && (m.mayReach(fn) || fn.Is(ir.Dynamic) && slices.ContainsFunc(c.args, m.carriesCall)):
		return true
	case m.Whole && m.probe == nil:
		return (fn.Is(ir.Modeled) && returnsReference || fn.Size <= smallFunction && m.incidentalDepth() < 3) &&
			(len(fn.Results) > 0 || fn.Is(ir.Writes) && informed) || fn.Is(ir.Modeled) && fn.Is(ir.Writes) && informed && !fn.Is(ir.Dynamic)
	case m.mayBeRetried() && (fn.Is(ir.Sends|ir.Modeled) || fn.Is(ir.Dynamic) && (returnsError(fn.Results) || informed)):
		return true
	case fn.Is(ir.Sends|ir.Dynamic|ir.Modeled) && m.tellsSomething(fn, c, informed):
		return true
	}
	return !fn.Is(ir.Sends) && fn.Size <= smallFunction && (len(fn.Results) > 0 || fn.Is(ir.Writes) && informed) && m.incidentalDepth() < 3
}

// tellsSomething reports whether what a caller passes, or has at hand, can lead to a finding in the callee.
func (m *machine) tellsSomething(fn *ir.Function, c *call, informed bool) bool {
	for _, arg := range c.args {
		switch {
		case arg.only().unboxed().kind == function, arg.has(keyed | bare):
			return true
		case arg.class == ir.Context:
			node := m.context(arg)
			if m.isDone(node) == model.Yes || fn.Is(ir.Requests|ir.MayRetry|ir.Dynamic) && node.Deadline() == model.No ||
				fn.Is(ir.Sends) && !node.fromCaller && m.here().AtHand() != nil || fn.Is(ir.MayRetry) && node.Timeout != nil {
				return true
			}
		}
	}
	depth := m.ownDepth()
	if !takesContext(fn) && depth < farthestSetting && fn.Is(ir.Restarts|ir.MayRetry|ir.Sends) && m.here().AtHand() != nil {
		return true
	}
	// What the callee is given may be a client, a request or a policy. An unknown receiver may hold one of this package's.
	return depth < farthestSetting && fn.Is(ir.Requests|ir.MayRetry|ir.Dynamic) && (informed || depth == 0 && fn.Is(ir.Sends)) ||
		depth == 0 && fn.Is(ir.Modeled) && !fn.Is(ir.Sends) || m.frame.code.pkg.Dependency && fn.Is(ir.Sends|ir.Dynamic) && informed
}

// nearProbedLoop reports whether a callee may keep the probed loop's count, or do its waiting.
func (m *machine) nearProbedLoop(target *code) bool {
	loop := m.probe.loop.frame
	return (target.pkg == loop.code.pkg || m.frame.Depth == loop.Depth) && m.frame.Depth-loop.Depth < 3
}

// ownDepth counts the user's declared functions between the one that is run and the current one.
func (m *machine) ownDepth() (depth int) {
	for f := m.frame; f.parent != nil && f.Entry != model.Detached; f = f.parent {
		if !f.code.pkg.Dependency && !f.Func.Is(ir.Closure) {
			depth++
		}
	}
	return depth
}

// mayBeRetried reports whether the current call is inside a loop that is to be probed.
func (m *machine) mayBeRetried() bool {
	for loop := m.loop; loop != nil; loop = loop.parent {
		if loop.candidate {
			return true
		}
	}
	return false
}

// isCandidate reports whether a loop that is about to run is worth probing in this run.
func (m *machine) isCandidate() bool {
	return m.made == nil && (m.ownDepth() <= farthestSetting || m.mayBeRetried() || m.exhaustive())
}

func takesContext(fn *ir.Function) bool {
	return slices.ContainsFunc(fn.Params, func(p ir.Param) bool { return p.Class == ir.Context })
}

func returnsError(results []ir.Class) bool {
	return len(results) > 0 && results[len(results)-1] == ir.Error
}

func hasFunc(args []*value) bool {
	return slices.ContainsFunc(args, func(v *value) bool { return v.kind == function })
}

// informative reports whether an argument says more than an unknown parameter would.
func informative(v *value) bool {
	if v = v.only(); v.kind == boxed {
		return informative(v.parts[0])
	}
	return v.kind == pointer || v.kind == function || v.kind == record || v.kind == unknown && v.extra != nil && v.class != ir.Context && v.class != ir.Error ||
		v.kind == choice && slices.ContainsFunc(v.parts, informative)
}

// incidentalDepth counts the innermost frames that are run only for their results.
func (m *machine) incidentalDepth() (depth int) {
	for f := m.frame; f != nil && !f.Func.Is(ir.Sends|ir.Modeled); f = f.parent {
		depth++
	}
	return depth
}
