package sim

import (
	"cmp"
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// contextNode is a context, with what only a running machine needs to know of it.
type contextNode struct {
	model.Context
	id uint64
	// run is when the run that made it began.
	run     uint64
	parents []*contextNode
	// values is where a lookup goes on: the parent, also for WithoutCancel.
	values   *contextNode
	key, val *value
	// done is a bool; ended says where and how it was last set.
	done               *cell
	ended              *model.Expiry
	fromCaller, served bool
	// namesKey is set if this step adds metadata that names an idempotency key.
	namesKey bool
	// via is set on the context that an HTTP client hands to its transport.
	via *sending
}

const cancelName = "context.CancelFunc"

func (m *machine) newContext(origin model.Origin) *contextNode {
	born := m.tick()
	n := &contextNode{id: mix(59, born), run: m.began, done: &cell{val: no, born: born, role: ghost}}
	n.Origin, n.fromCaller, n.served = origin, origin == model.Parameter || origin == model.Served, origin == model.Served
	n.Stored = m.made != nil
	if m.frame != nil {
		n.At = m.here()
	}
	return n
}

func (m *machine) childContext(parents ...*contextNode) *contextNode {
	n := m.newContext(model.Derived)
	for _, parent := range parents {
		n.parents, n.Parents = append(n.parents, parent), append(n.Parents, &parent.Context)
		n.fromCaller, n.served = n.fromCaller || parent.fromCaller && !parent.Stored, n.served || parent.served
	}
	if len(parents) == 1 {
		n.values = parents[0]
	}
	return n
}

func (n *contextNode) value() *value {
	return &value{class: ir.Context, filled: true, id: n.id, extra: n}
}

// context returns the node for a value that is used as a context.
func (m *machine) context(v *value) *contextNode {
	v = v.only()
	if n, ok := v.extra.(*contextNode); ok {
		return n
	}
	n := m.contexts[v.id]
	if n != nil {
		return n
	}
	switch v.kind {
	case choice:
		var parents []*contextNode
		for _, option := range v.options() {
			parents = append(parents, m.context(option))
		}
		n = m.childContext(parents...)
	case boxed:
		n = m.embeddedContext(v)
	}
	if n == nil || n.Origin == model.Derived && len(n.parents) == 0 {
		n = m.newContext(model.Untraced)
	}
	n.done.born = min(n.done.born, m.began)
	m.contexts[v.id] = n
	return n
}

// embeddedContext returns the context of a type that is one, or embeds one.
func (m *machine) embeddedContext(v *value) *contextNode {
	inner := v.parts[0]
	if served, ok := inner.extra.(servedBy); ok {
		// gin.Context never ends, unless the engine falls back on the request's.
		if m.home.WritersOf(known.Gin+".Engine.ContextWithFallback") != nil {
			return m.contextOfRequest(served.request)
		}
		n := m.newContext(model.Untraced)
		if m.contextOfRequest(served.request).served {
			n = m.newContext(model.Served)
		}
		return n
	}
	t := m.typeOf(v.text)
	if t == nil || slices.Contains(t.Methods, "Done") || slices.Contains(t.Methods, "Deadline") {
		return nil
	}
	for _, field := range t.Fields {
		if s := (slot{field.Name, t.Name, field.Class}); field.Embedded && field.Class == ir.Context {
			if inner.class == ir.Pointer {
				return m.context(m.load(m.fieldAddress(inner, s), ir.Context))
			}
			return m.context(m.fieldOf(inner, s))
		}
	}
	return nil
}

// guessContext returns the context that unseen code gives back. Tracing and metadata only add values.
func (m *machine) guessContext(c *call) *value {
	i := slices.IndexFunc(c.args, func(v *value) bool { return v.class == ir.Context })
	if i < 0 {
		return m.newContext(model.Untraced).value()
	}
	n := m.childContext(m.context(c.args[i]))
	for _, arg := range c.args {
		m.reach(arg, "", 3, func(name string, v *value) { n.namesKey = n.namesKey || m.isKeyHeader(name) || m.isKeyHeader(v.text) })
	}
	n.Guarded = !known.Observer(ir.PathOf(c.name)) || slices.Contains(c.Results, ir.Func)
	return n.value()
}

// servedBy marks the context object of a web framework, and serverStream a gRPC handler's stream.
type (
	servedBy     struct{ request *value }
	serverStream struct{ ctx *contextNode }
)

// contextAtHand returns the caller's context among a function's arguments, or nil.
func (m *machine) contextAtHand(fn *ir.Function, args []*value) *model.Context {
	for i, param := range fn.Params {
		var n *contextNode
		switch extra := args[i].extra.(type) {
		case servedBy:
			n = m.contextOfRequest(extra.request)
		case serverStream:
			n = extra.ctx
		default:
			if param.Class == ir.Context {
				n = m.context(args[i])
			} else if param.Type == "*net/http.Request" {
				n = m.contextOfRequest(args[i])
			}
		}
		if n != nil && n.fromCaller && !n.Stored {
			return &n.Context
		}
	}
	return nil
}

// isDone says whether a context is done on the current path.
func (m *machine) isDone(n *contextNode) model.Answer {
	switch {
	case n == nil:
		return model.No
	case m.probe.cancelled() && n.CanEnd():
		return model.Yes
	case m.endedBy(n, 0) != nil:
		return model.Yes
	case m.probe != nil || !n.CanEnd():
		return model.No
	}
	return model.Unknown
}

// endedBy returns the step that has certainly ended a context, or nil.
func (m *machine) endedBy(n *contextNode, depth int) *contextNode {
	if n.run == m.began && !m.forgetsDone && n.done.val.is(1) {
		return n
	}
	var ended *contextNode
	for _, parent := range n.parents {
		if depth > longestList {
			return nil
		}
		if ended = m.endedBy(parent, depth+len(n.parents)*len(n.parents)); ended == nil {
			return nil
		}
	}
	return ended
}

func (m *machine) expiry(n *contextNode) *model.Expiry {
	if ended := m.endedBy(n, 0); ended != nil {
		expiry := *ended.ended
		return &expiry
	}
	return nil
}

// end marks a context as done from here on.
func (m *machine) end(n *contextNode, at *model.Place, why string) {
	if n.run == m.began && m.endedBy(n, 0) == nil {
		n.ended = &model.Expiry{At: at, Why: why}
		m.set(n.done, yes)
	}
}

// observedDone records that the code has seen that a context is done.
func (m *machine) observedDone(n *contextNode, at *model.Place) {
	m.end(n, at, "is known to be done")
	m.set(m.sawDone, yes)
	if len(n.parents) == 1 && !n.Cancellable && n.Timeout == nil {
		m.observedDone(n.parents[0], at)
	}
}

// cancellable returns a context and its cancel func.
func (m *machine) cancellable(n *contextNode) *value {
	n.Cancellable = true
	return tupleOf(n.value(), m.nativeFunc(cancelName, func(m *machine, c *call) *value {
		switch {
		case n.run != m.began:
		case c.entry == model.Detached || m.onTimer():
			n.Guarded = true
		default:
			if n.Released == nil && m.frame != nil {
				n.Released = m.here()
			}
			m.end(n, m.here(), "has been cancelled")
		}
		return nothing
	}))
}

// onTimer reports whether the running code is not the one that waits, and has used a timer or a clock.
func (m *machine) onTimer() bool {
	timed := false
	for f := m.frame; f != nil; f = f.parent {
		if timed = timed || f.sawTimer; f.Entry >= model.Spawned {
			// Unseen code that is handed a closure may run it on a timer.
			return f.parent != nil && (timed || f.Entry == model.Detached)
		}
	}
	return false
}

func (m *machine) withTimeout(parent *contextNode, timeout *value) *contextNode {
	n := m.childContext(parent)
	amount := timeout.amount()
	n.Timeout = &amount
	return n
}

func contextWithTimeout(m *machine, c *call) *value {
	timeout := c.args[1]
	if timeout.class == ir.Time {
		timeout = m.untilMoment(timeout)
	}
	m.checkUnit(timeout)
	n := m.withTimeout(m.context(c.args[0]), timeout)
	if m.probe == nil && m.made == nil {
		m.out.Timeouts = append(m.out.Timeouts, &n.Context)
	}
	if timeout.is(0) && c.args[1].class == ir.Duration {
		m.end(n, m.here(), "has a timeout of zero")
		if n.ended != nil {
			n.ended.Zero = true
		}
	}
	return m.cancellable(n)
}

// doneChannel is the result of Done.
type doneChannel struct{ ctx *contextNode }

func contextErr(m *machine, c *call) *value {
	n := m.context(c.args[0])
	m.probe.watch(n)
	switch m.isDone(n) {
	case model.No:
		return nilError
	case model.Yes:
		if m.probe != nil {
			return m.sentinel("context.Canceled")
		}
		err := m.fresh(ir.Error, lost)
		err.filled = true
		return err
	}
	err, at := m.fresh(ir.Error, lost), m.here()
	err.extra = consequence(func(m *machine, _ float64) { m.observedDone(n, at) })
	return err
}

func contextDeadline(m *machine, c *call) *value {
	n := m.context(c.args[0])
	moment := m.fresh(ir.Time, clock)
	switch n.Deadline() {
	case model.Yes:
		return tupleOf(moment, yes)
	case model.No:
		return tupleOf(zeroes[ir.Time], no)
	}
	ok, asked := opaque(ir.Bool, mix(n.id, 61), outside), c.args[0]
	ok.extra = consequence(func(m *machine, truth float64) {
		if truth == 1 && !asked.settled() {
			m.refine(asked, m.withTimeout(n, opaque(ir.Duration, moment.id, lost)).value())
		}
	})
	return tupleOf(moment, ok)
}

func (m *machine) contextValue(n *contextNode, key *value) *value {
	for ; n.values != nil; n = n.values {
		if n.key != nil && equal(n.key, key) == model.Yes {
			return n.val
		}
	}
	if n.Rootless() {
		return zeroes[ir.Interface]
	}
	return opaque(ir.Interface, mix(n.id, key.id), outside)
}

func init() {
	define("context", "Background TODO", func(m *machine, _ *call) *value { return m.newContext(model.Background).value() })
	define("context", "WithTimeout WithTimeoutCause WithDeadline WithDeadlineCause", contextWithTimeout)
	withCancel := func(m *machine, c *call) *value { return m.cancellable(m.childContext(m.context(c.args[0]))) }
	define("context", "WithCancel WithCancelCause", withCancel)
	define("os/signal", "NotifyContext", withCancel)
	define("context", "WithValue", func(m *machine, c *call) *value {
		n := m.childContext(m.context(c.args[0]))
		n.key, n.val = c.args[1], c.args[2]
		return n.value()
	})
	define("context", "WithoutCancel", func(m *machine, c *call) *value {
		n := m.newContext(model.Uncancel)
		n.values = m.context(c.args[0])
		return n.value()
	})
	define("context", "AfterFunc", func(m *machine, c *call) *value {
		n := m.context(c.args[0])
		if m.probe.watch(n); m.probe != nil || c.args[1].kind != function {
			return m.guess(c, nil)
		}
		m.maybe(func() *value {
			m.observedDone(n, m.here())
			return m.guess(c, nil)
		})
		return m.fresh(ir.Func, lost)
	})
	define("context", "Cause Context.Err", contextErr)
	define("context.Context", "Deadline", contextDeadline)
	define("context.Context", "Value", func(m *machine, c *call) *value { return m.contextValue(m.context(c.args[0]), c.args[1]) })
	define("context.Context", "Done", func(m *machine, c *call) *value {
		n := m.context(c.args[0])
		return &value{class: ir.Chan, id: mix(n.id, 67), extra: doneChannel{n}}
	})
	define("net/http/httptrace", "WithClientTrace", func(m *machine, c *call) *value { return m.childContext(m.context(c.args[0])).value() })
	request := func(_ *machine, c *call) *value {
		served, _ := c.args[0].extra.(servedBy)
		return cmp.Or(served.request, opaque(ir.Pointer, mix(c.args[0].id, 71), outside))
	}
	define(known.Echo4, "Context.Request", request)
	define(known.Echo5, "Context.Request", request)
	define("net/http.Server", "Shutdown", func(m *machine, c *call) *value {
		if m.probe == nil && m.made == nil {
			if expiry := m.expiry(m.context(c.args[1])); expiry != nil {
				m.out.Calls = append(m.out.Calls, &model.Call{At: m.here(), Method: "Shutdown", Context: &m.context(c.args[1]).Context, Expired: expiry})
			}
			m.handOver(c.args[1])
		}
		return m.results(c, m.tick(), lost)
	})
}
