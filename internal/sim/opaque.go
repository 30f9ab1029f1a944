package sim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// This file holds what is assumed of a call that is not followed.

// identity combines what the arguments of a call mean.
func (m *machine) identity(name string, args []*value) (id uint64, t taint, made *source) {
	id = hashText(name)
	for _, arg := range args {
		t, made = t|arg.taint&flows, cmp.Or(made, arg.made)
		if arg.kind == pointer || arg.kind == boxed || arg.kind == list || arg.kind == unknown && m.unknowns[arg.id] != nil {
			m.reach(arg, "", 2, func(_ string, v *value) {
				if t |= v.taint & flows; v.has(unstable) {
					id, made = mix(id, v.id), cmp.Or(made, v.made)
				}
			})
		} else if arg.has(unstable) {
			id = mix(id, arg.id)
		}
		id = mix(id, m.fingerprint(arg, 2))
	}
	return id, t, made
}

// derive returns an unknown value that is a function of some others.
func (m *machine) derive(class ir.Class, name string, args []*value) *value {
	id, t, made := m.identity(name, args)
	return derived(class, id, cmp.Or(t, outside), made, args)
}

func derived(class ir.Class, id uint64, t taint, made *source, args []*value) *value {
	v := opaque(class, id, t)
	if t&unstable != 0 {
		v.made = made
	}
	for _, arg := range args {
		v.cause |= arg.cause
	}
	if !class.Numeric() {
		v.parts = args
	}
	return v
}

// results returns unknown results for a call.
func (m *machine) results(c *call, id uint64, t taint) *value {
	return m.resultsBy(c, func(i int, class ir.Class) *value {
		if class == ir.Error && m.probe != nil {
			return nilError
		}
		return opaque(class, mix(id, uint64(i)), t)
	})
}

func (m *machine) resultsBy(c *call, result func(int, ir.Class) *value) *value {
	if c.More == nil {
		return nothing
	}
	if len(c.Results) == 1 {
		return result(0, c.Results[0])
	}
	parts := make([]*value, len(c.Results))
	for i, class := range c.Results {
		parts[i] = result(i, class)
	}
	return tupleOf(parts...)
}

// skip stands in for a function whose summary is not worth running.
func (m *machine) skip(target *code, c *call, bindings []*value) *value {
	if target.fn.Is(ir.Writes) && (!target.fn.Is(ir.Sends) || m.steps > m.softLimit) {
		for _, arg := range slices.Concat(c.args, bindings) {
			m.forgetWritten(arg, target)
		}
	}
	for _, arg := range c.args {
		m.handOver(arg)
	}
	noteReaderOfBody(c)
	id, t, made := m.identity(c.name, c.args)
	if target.fn.Is(ir.Dynamic | ir.Modeled) {
		m.noteUnknownWait(c)
	}
	m.noteUnseenClaim(c)
	return m.resultsBy(c, func(i int, class ir.Class) *value {
		id := id
		if target.fn.Is(ir.Writes|ir.Dynamic|ir.Modeled) && (class.Numeric() || class == ir.Error || advancing.In(ir.Base(c.name))) {
			id = m.tick()
		}
		if advancing.In(ir.Base(c.name)) && m.probe != nil && m.probe.sends > 0 {
			t |= moved
		}
		if class == ir.Error && m.probe != nil && t&response == 0 {
			return nilError
		}
		return derived(class, mix(id, uint64(i)), t|lost, made, nil)
	})
}

// forgetWritten forgets what a skipped function may have stored: in a struct, only the fields that something changes.
func (m *machine) forgetWritten(v *value, target *code) {
	v = v.only().unboxed()
	if v.kind != pointer {
		return
	}
	t := m.typeOf(v.cell.slot.owner)
	if t == nil || v.cell.parent != nil {
		m.forget(v, lost)
		return
	}
	for _, field := range t.Fields {
		if target.pkg.WritersOf(t.Name+"."+field.Name) != nil && (field.Class.Scalar() || m.get(v, field.Name, field.Class).isZero()) {
			m.write(v.cell.kid(slot{field.Name, t.Name, field.Class}), m.fresh(field.Class, lost))
		}
	}
}

// handOver notes that unseen code now holds a value.
func (m *machine) handOver(v *value) {
	v = v.only().unboxed()
	if v.class == ir.Context {
		if node := m.context(v); !node.fromCaller && m.probe == nil {
			node.Uses = append(node.Uses, m.here())
			node.Walk(func(step *model.Context) bool {
				step.HandedOn = true
				return true
			})
		}
	} else if cancel, ok := v.extra.(native); ok && v.text == cancelName {
		cancel(m, &call{entry: model.Detached})
	}
}

// callUnknown calls a func value or interface method whose target is not visible.
func (m *machine) callUnknown(callee *value, c *call) *value {
	if result, ok := m.callByShape(callee, c); ok {
		return result
	}
	if m.probe == nil && returnsError(c.Results) &&
		(slices.ContainsFunc(c.args, func(v *value) bool { return v.class == ir.Context }) || m.mayBeRemote(callee, c)) {
		m.out.Unfollowed = append(m.out.Unfollowed, m.here())
	}
	if m.mayBeRetried() && returnsError(c.Results) && m.mayBeRemote(callee, c) {
		for _, arg := range c.args {
			m.handOver(arg)
		}
		return m.plainCall(c, known.Assumed, callee)
	}
	return m.guess(c, callee)
}

// mayBeRemote rules out the interfaces of the standard library, and calls that judge a failure or wait.
func (m *machine) mayBeRemote(callee *value, c *call) bool {
	if c.name != "" && (ir.Standard(ir.PathOf(c.name)) && m.code(c.name).pkg == nil || known.Waiting.Starts(ir.Base(c.name))) {
		return false
	}
	return callee.has(outside) && (m.ownDepth() <= farthestSetting || m.exhaustive()) && !slices.ContainsFunc(c.args, func(v *value) bool {
		return v.class == ir.Error || v.unboxed().has(response) && m.probe != nil && m.here().ID != m.probe.site.At.ID
	})
}

// callOpaque calls a function that has neither a model nor a summary.
func (m *machine) callOpaque(target *code, c *call) *value {
	if c.More == nil {
		return nothing
	}
	m.checkLimitsOf(c)
	if result, ok := m.callByShape(c.arg(0), c); ok {
		return result
	}
	if sdk := known.SDKOf(target.path); sdk != nil {
		return m.callSDK(sdk, c)
	}
	if c.Shape == ir.Getter && c.args[0].class == ir.Pointer && !ir.Standard(target.path) {
		owner := strings.TrimSuffix(c.name, "."+ir.Base(c.name))
		return m.load(m.fieldAddress(c.args[0], slot{strings.TrimPrefix(ir.Base(c.name), "Get"), owner, c.Results[0]}), c.Results[0])
	}
	return m.guess(c, nil)
}

// advancing names the calls whose results differ each time.
var advancing = known.Vocabulary{"next": true, "pick": true, "pop": true, "take": true, "recv": true, "receive": true,
	"read": true, "scan": true, "dequeue": true, "choose": true, "select": true, "random": true, "accept": true, "poll": true}

// guess gives the effects and results that a call most likely has.
func (m *machine) guess(c *call, callee *value) *value {
	base, path := ir.Base(c.name), ir.PathOf(c.name)
	if len(c.Results) == 0 && known.Exits(base) {
		return m.exit()
	}
	standard := c.name != "" && ir.Standard(path) && m.code(c.name).pkg == nil
	if len(c.Results) == 0 && (known.Observer(path) || isLogging(base)) && !hasFunc(c.args) {
		return nothing
	}
	if result, ok := m.continueCall(c); ok {
		return result
	}
	id, t, made := m.identity(c.name, c.args)
	if callee != nil {
		if m.probe != nil && c.name == "" {
			m.probe.guessed = true
		}
		id, t = mix(id, callee.id), t|callee.taint&flows
	}
	if !standard {
		t |= lost
		m.noteUnknownWait(c)
		noteReaderOfBody(c)
	} else if strings.HasPrefix(base, "Accept") {
		m.wait(m.untilEvent(), nil, true)
	}
	m.noteUnseenClaim(c)
	if m.probe.failing() && slices.ContainsFunc(c.args, failed) {
		t |= response // however the error was made, the probed call is all that fails
	}
	if advancing.In(base) && m.probe != nil && m.probe.sends > 0 {
		t |= moved
	}
	changes := advancing.In(base) || standard && !isPure(path) || base == "Decode"
	if m.probe != nil && t&input != 0 && standard && !isPure(path) {
		m.probe.prompted = true
	}
	effect := mix(id, m.here().ID)
	if changes && t&response == 0 || !standard {
		effect = m.tick()
	}
	passed := m.unknownEffects(c, standard, effect, t)
	return m.resultsBy(c, func(i int, class ir.Class) *value {
		id := mix(id, uint64(i))
		if changes || !standard && class.Numeric() {
			id = m.tick()
		}
		switch class {
		case ir.Error:
			return m.guessError(c, passed, id, t)
		case ir.Context:
			return m.guessContext(c)
		}
		v := derived(class, id, cmp.Or(t, outside), made, c.args)
		if known.Observer(path) && class == ir.Func {
			v.taint |= observing
		}
		if path == "net/url" || path == "path" || path == "strings" || path == "net" {
			v.text = outline(c.args)
		}
		return v
	})
}

func isLogging(name string) bool {
	return slices.ContainsFunc([]string{"Debug", "Info", "Warn", "Error", "Print", "Log", "Trace", "Notice"},
		func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func isPure(path string) bool {
	return !known.Under(path, "bufio", "io", "os", "sync", "container", "database", "syscall", "runtime", "iter") && path != "net" || path == "os/user"
}

// outline joins what is known of the strings among some values.
func outline(args []*value) string {
	var known strings.Builder
	for _, arg := range args {
		switch arg = arg.only(); arg.kind {
		case list:
			known.WriteString(outline(arg.parts))
		case text, unknown:
			known.WriteString(strings.TrimSuffix(arg.text, model.Hole) + model.Hole)
		}
	}
	return cmp.Or(known.String(), model.Hole)
}

// unknownEffects applies what unseen code may do with its arguments. It returns the error of a closure that it runs.
func (m *machine) unknownEffects(c *call, standard bool, id uint64, t taint) (passed *value) {
	observer := known.Observer(ir.PathOf(c.name)) && !strings.Contains(c.name, "can") || isLogging(ir.Base(c.name))
	for _, arg := range c.args {
		if !observer {
			m.handOver(arg)
			m.touchBody(arg)
			if !standard || !strings.Contains(c.name, "Marshal") {
				m.overwrite(arg, mix(id, m.fingerprint(arg, 0)), cmp.Or(t&^lost, outside)|t&lost)
			}
		}
		fn := arg.only().unboxed()
		if fn.kind != function || len(fn.parts) == 0 {
			continue
		}
		target := m.code(fn.text)
		if _, bound := fn.extra.(boundMethod); target.fn != nil && !bound && returnsError(c.Results) && returnsError(target.fn.Results) {
			// A wrapper that fails as its callback does runs it before it returns.
			if result := m.apply(fn, model.Called, target.fn.Results, m.callbackArgs(target, c)...); result != nil {
				passed = errorOf(result)
			}
		} else if m.probe == nil && (!bound || fn.parts[0].kind == pointer) {
			m.detach(fn)
		}
	}
	return passed
}

// callbackArgs are unknown, but for the context, which is the one that the wrapper was given.
func (m *machine) callbackArgs(target *code, c *call) []*value {
	args := make([]*value, len(target.fn.Params))
	for i, param := range target.fn.Params {
		if args[i] = opaque(param.Class, mix(m.here().ID, uint64(i)), lost); param.Class == ir.Context {
			args[i] = m.guessContext(c)
		}
	}
	return args
}

// detach runs a func value that unseen code will call at some time.
func (m *machine) detach(fn *value) {
	target := m.code(fn.text)
	if target.fn == nil || m.detached[target.fn] > 1 || m.steps > m.softLimit && !target.fn.Is(ir.Closure) {
		return
	}
	m.detached[target.fn]++
	args, bindings := m.parameters(target, 0), fn.parts
	if _, bound := fn.extra.(boundMethod); bound && len(args) > 0 {
		args[0], bindings = fn.parts[0], nil
	}
	if len(bindings) != len(target.fn.Free) || m.frame != nil && m.frame.Depth >= deepestCall {
		return
	}
	m.closures = slices.DeleteFunc(m.closures, func(pending *value) bool { return pending.text == fn.text })
	if target.pkg == m.home && m.made == nil && (m.frame == nil || m.frame.Depth == 0) {
		// A handler or command that is declared in place has as much right to be followed as a function.
		m.softLimit, m.hardLimit = max(m.softLimit, m.steps+surveySteps/8), max(m.hardLimit, m.steps+surveySteps)
	}
	loop := m.loop
	m.loop = nil
	m.maybe(func() *value { return m.enter(target, args, bindings, model.Detached) })
	m.loop = loop
}

func (m *machine) guessError(c *call, passed *value, id uint64, t taint) *value {
	if passed != nil && (m.probe != nil || passed.isNil() == model.No) {
		return passed
	}
	var causes []*value
	for _, arg := range c.args {
		m.reach(arg, "", 1, func(_ string, v *value) {
			if v.class == ir.Error && v.kind != null && v.kind != choice || v.kind == boxed && v.parts[0].class == ir.Error {
				causes = append(causes, v)
			}
		})
	}
	base := ir.Base(c.name)
	switch {
	case len(c.Results) == 1 && c.name != "" && (strings.HasPrefix(base, "New") || strings.HasPrefix(base, "Error") || strings.HasSuffix(base, "Errorf")):
		return m.newError(&errorInfo{wraps: causes, vague: len(causes) > 0}, t)
	case len(c.Results) == 1 && len(causes) > 0 && causes[0].isNil() == model.No && c.instr.Op == ir.Call:
		return m.newError(&errorInfo{wraps: causes, vague: !strings.HasPrefix(base, "W")}, t)
	case m.probe == nil:
		return opaque(ir.Error, m.tick(), lost)
	case len(causes) > 0 || m.probe.judges(c):
		return opaque(ir.Error, id, t|response)
	case m.probe.cancelled() && slices.ContainsFunc(c.args, func(v *value) bool { return v.class == ir.Context }):
		return m.sentinel("context.Canceled")
	}
	return nilError
}

// noteUnknownWait records that unseen code may have paced the retry.
func (m *machine) noteUnknownWait(c *call) {
	if m.probe == nil && c.arg(-1).class == ir.Duration && len(c.Results) == 0 {
		m.timers++
	}
	if m.probe == nil || known.Observer(ir.PathOf(c.name)) || isLogging(ir.Base(c.name)) || known.ContextSetters[ir.Base(c.name)] {
		return
	}
	m.probe.out.Changed = m.probe.out.Changed || m.probe.failing()
	mayWait := c.name == "" && !slices.ContainsFunc(c.args, isMessage) || known.Waiting.In(ir.Base(c.name)) || slices.ContainsFunc(c.args, func(v *value) bool {
		return v.class == ir.Duration || v.class == ir.Context
	})
	if !mayWait {
		return
	}
	amount := m.untilEvent()
	// A clock that tests can replace sleeps as long as it is told to.
	if last := c.arg(-1); last.class == ir.Duration && len(c.Results) == 0 && (c.name == "" || ir.Base(c.name) == "Sleep") {
		amount = last
	}
	m.wait(amount, nil, true)
}

// isMessage reports whether an argument is what a logging callback is given.
func isMessage(v *value) bool { return v.class == ir.String || v.class == ir.Slice }
