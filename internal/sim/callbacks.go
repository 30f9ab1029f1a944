package sim

import (
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// This file runs the func values that unseen code will call.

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

// runLeftovers runs the closures that were returned or stored, since someone will.
func (m *machine) runLeftovers(result *value) {
	if len(m.closures) == 0 {
		return
	}
	var returned []uint64
	m.reach(result, "", 3, func(_ string, v *value) { returned = append(returned, v.id) })
	for len(m.closures) > 0 {
		closure := m.closures[0]
		m.closures = m.closures[1:]
		m.forgetsDone = !slices.Contains(returned, closure.id)
		m.detach(closure)
	}
}

// visitsItems reports whether a call runs a callback for each item of something before it returns, as an iterator does.
func visitsItems(c *call, callback *ir.Function) bool {
	iterates := c.name == "" && len(c.args) == 1 && len(c.Results) == 0 || c.name == "sync.Map.Range" || ir.PathOf(c.name) == "slices"
	return iterates && c.entry == model.Called && slices.Equal(callback.Results, []ir.Class{ir.Bool})
}
