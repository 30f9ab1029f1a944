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
	if m.steps > m.softLimit || m.frame != nil && (m.shareSpent(fn) || m.frame.Depth >= deepestCall) {
		if fn.Is(ir.Sends|ir.Dynamic) && (m.probe != nil || !m.exhaustive() || m.mayReach(fn)) {
			m.out.Incomplete = true
			m.abandon()
		}
		return false
	}
	return true
}

// shareSpent reports whether the current call of the function that is run has had its share of the survey.
// A retry that the function sets up itself is given much more.
func (m *machine) shareSpent(callee *ir.Function) bool {
	if m.probe != nil || m.made != nil || m.exhaustive() {
		return false
	}
	if m.frame.Func.Is(ir.Closure) && ir.Enclosing(m.frame.Func.Name) == ir.Enclosing(m.out.Func.Name) || m.frame.Depth == 0 {
		m.callBegan = m.steps
		return false
	}
	share := callSteps
	if m.steps > surveySteps/3 && callee.Is(ir.Sends) {
		share /= 4
	}
	for loop := m.loop; loop != nil; loop = loop.parent {
		if loop.candidate && loop.near {
			share = retriedCallSteps
		}
	}
	return m.steps-m.callBegan > share
}

func (m *machine) relevant(target *code, c *call, captures bool) bool {
	fn := target.fn
	returnsReference := slices.ContainsFunc(fn.Results, ir.Class.Reference)
	informed := captures || slices.ContainsFunc(c.args, informative)
	switch {
	case len(fn.Results) == 0 && !fn.Is(ir.Sends|ir.Closure|ir.Promises) && isLogging(ir.Base(fn.Name)) && !hasFunc(c.args):
		return false
	case fn.Is(ir.Sends) && (m.probe == nil && m.seenAlready() || m.made != nil && target.pkg.Dependency && returnsError(fn.Results) && fn.Takes(ir.Context) && fn.Is(ir.Method)):
		return false
	case fn.Is(ir.Closure), fn.Is(ir.Promises) && m.made == nil, fn.Is(ir.Builds) && (returnsReference || informed && !fn.Is(ir.Sends)), m.frame == nil:
		return true
	case m.made != nil:
		near := target.pkg == m.frame.code.pkg && m.frame.Depth < 2
		// A function without parameters, such as init, can write only to package variables.
		return near && (fn.Is(ir.Writes) && (informed || len(fn.Params) == 0) || returnsReference) ||
			!fn.Is(ir.Sends) && fn.Size <= smallFunction && (fn.Is(ir.Writes) && informed || len(fn.Results) > 0) && m.frame.Depth < 5
	case m.probe != nil && (fn.Is(ir.Sends|ir.Modeled) || fn.Is(ir.Dynamic|ir.Writes) && m.nearProbedLoop(target) || slices.ContainsFunc(c.args, func(v *value) bool { return v.has(response | counter) })):
		return true
	case m.exhaustive() && m.loop != nil && informed && fn.Is(ir.Writes) && !fn.Is(ir.Sends|ir.Dynamic) && fn.Size <= smallFunction:
		return true // skipping a setter would lose the count of the policy that it is called on
	case m.exhaustive() && (m.mayReach(fn) || fn.Is(ir.Dynamic) && slices.ContainsFunc(c.args, m.carriesCall)):
		return true
	case m.Whole && m.probe == nil:
		return (fn.Is(ir.Modeled) && returnsReference || fn.Size <= smallFunction && m.incidentalDepth() < 3) &&
			(len(fn.Results) > 0 || fn.Is(ir.Writes) && informed) || fn.Is(ir.Modeled) && fn.Is(ir.Writes) && informed && !fn.Is(ir.Dynamic)
	case fn.Is(ir.ReadsKey) && !fn.Is(ir.Exported) && m.ownDepth() == 0:
		return true // whether a replay is compared may show only in the caller
	case m.mayBeRetried() && (fn.Is(ir.Sends|ir.Modeled) || fn.Is(ir.Dynamic) && (returnsError(fn.Results) || informed)):
		return true
	case fn.Is(ir.Sends|ir.Dynamic|ir.Modeled) && m.tellsSomething(fn, c, informed):
		return true
	}
	return !fn.Is(ir.Sends) && fn.Size <= smallFunction && (len(fn.Results) > 0 || fn.Is(ir.Writes) && informed) && m.incidentalDepth() < 3
}

// seenAlready reports whether the survey is in a loop's last pass, at a call that an earlier pass has followed.
// Only a key that is made outside the loop, or a contract's one deadline, needs a second look.
func (m *machine) seenAlready() bool {
	return m.frame != nil && m.loop != nil && m.loop.last && !m.sawKey && !m.out.Func.Is(ir.Promises) && m.followed[m.here().ID]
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
	if !fn.Takes(ir.Context) && depth < farthestSetting && fn.Is(ir.Restarts|ir.MayRetry|ir.Sends) && m.here().AtHand() != nil {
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
	if m.made != nil || m.probe != nil || m.mayBeRetried() || m.softLimit >= wholeSteps {
		return m.made == nil
	}
	// A dependency's loop matters by itself only if the user's code calls that very library.
	f := m.frame
	for f.code.pkg.Dependency && f.parent != nil && f.parent.code.pkg == m.frame.code.pkg {
		f = f.parent
	}
	direct := !f.code.pkg.Dependency || f.parent == nil || !f.parent.code.pkg.Dependency || slices.ContainsFunc(m.frame.inputs(), m.madeByUser)
	return direct && m.ownDepth() <= farthestSetting
}

// isNear reports whether the function that is run holds a loop, or has set it up through a helper or two.
func (m *machine) isNear(loop *activation) bool {
	f, depth := loop.frame, m.ownDepth()
	switch {
	case f.code.pkg.Dependency:
		return depth <= 2 && (f.Depth <= 3 && m.Package(m.out.Func.Name).Dependency || slices.ContainsFunc(f.inputs(), m.madeByUser))
	case loop.library != nil || hasFunc(f.args):
		return depth <= 2
	}
	return depth == 0 || depth == 1 && !loop.overItems && loop.head >= 0
}

// inputs returns a frame's arguments, after the settings that a library's closure, such as an interceptor, has captured.
func (f *frame) inputs() []*value {
	if !f.code.pkg.Dependency || len(f.Func.Free) == 0 {
		return f.args
	}
	return slices.Concat(f.regs[len(f.args):][:len(f.Func.Free)], f.args)
}

// madeByUser reports whether a value is the user's operation, or an object that their code had a library make.
func (m *machine) madeByUser(v *value) bool {
	if v = v.only().unboxed(); v.kind == function {
		// A library may have wrapped the operation in a closure of its own.
		pkg := m.code(v.text).pkg
		return pkg != nil && !pkg.Dependency || pkg == m.frame.code.pkg
	}
	return v.kind == pointer && v.cell.at != nil && (v.cell.at.Caller == nil || !m.code(v.cell.at.Caller.Func.Name).pkg.Dependency)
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
