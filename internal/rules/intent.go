package rules

import (
	"net"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// This file recognises code whose purpose excuses it. Names are weak evidence, so they only ever silence a rule.

// named reports whether a function or callee on the chain from a place out to a frame has a name in a vocabulary.
func named(p *model.Place, outermost *model.Frame, has func(string) bool) bool {
	for place := range p.Outward() {
		// The name of context.WithoutCancel says nothing about its purpose.
		calls := (place.Instr.Op == ir.Call || place.Instr.Op == ir.Invoke) && ir.PathOf(place.Instr.Name) != "context"
		if has(ir.Base(place.Func.Name)) || calls && has(ir.Base(place.Instr.Name)) {
			return true
		}
		if place.Frame == outermost {
			break
		}
	}
	return false
}

// cleansUp reports whether a place is part of work that has to finish although the caller has given up.
func cleansUp(p *model.Place, outermost *model.Frame) bool {
	for place := range p.Outward() {
		if place.Instr.Mode == ir.Defer {
			return true
		}
		if place.Frame == outermost {
			break
		}
	}
	return named(p, outermost, known.Cleanup.In)
}

// polls reports whether a loop that acts like a retry waits for a state, or for a local process to come up.
func (j *judge) polls(r *model.Retry) bool {
	if r.Library != "" {
		return false
	}
	waits := func(name string) bool {
		return (known.Polling.In(name) || known.Readiness.In(name)) && !strings.Contains(strings.ToLower(name), "retry")
	}
	// The function that supplies the operation says as much about its purpose as the one with the loop.
	outermost := j.ownFrame(r.At)
	if outermost.Caller != nil && outermost.Func.Takes(ir.Func) {
		outermost = j.ownFrame(outermost.Caller)
	}
	for place := range r.At.Outward() {
		if waits(ir.Base(place.Func.Name)) {
			return true
		}
		if place.Frame == outermost {
			break
		}
	}
	return j.isLocal(r.Call) || r.Call.Protocol == known.HTTP && known.Readiness.In(r.Call.URL) || saysItWaits(r.At.Func, r.At.Instr) || r.Call.At.Frame == r.At.Frame && onlyKnocks(r.Call)
}

// saysItWaits reports whether the messages in a loop, which a branch heads, speak of waiting for a state.
func saysItWaits(fn *ir.Function, branch *ir.Instr) bool {
	head := slices.IndexFunc(fn.Blocks, func(b ir.Block) bool { return &b.Instrs[len(b.Instrs)-1] == branch })
	if head < 0 {
		return false
	}
	for _, block := range fn.Blocks[head:max(head, fn.Blocks[head].LoopEnd)] {
		for _, in := range block.Instrs {
			if slices.ContainsFunc(in.Args, func(op ir.Operand) bool { return op < 0 && known.Awaiting.MatchString(fn.Constants[^op].Text) }) {
				return true
			}
		}
	}
	return false
}

// onlyKnocks reports whether a dial's connection is closed unused, which shows only that something listens.
func onlyKnocks(c *model.Call) bool {
	held, closed := []ir.Operand{c.At.Instr.Dst}, false
	for _, block := range c.At.Func.Blocks {
		for _, in := range block.Instrs {
			switch {
			case !slices.ContainsFunc(in.Args, func(op ir.Operand) bool { return slices.Contains(held, op) }), in.Op == ir.Binary, in.Class == ir.Error && in.Op == ir.Extract:
			case in.Op == ir.Extract:
				held = append(held, in.Dst)
			case ir.Base(in.Name) == "Close" && in.Mode == ir.Direct:
				closed = true
			default:
				return false
			}
		}
	}
	return closed && c.Protocol == known.Dial
}

// isLocal reports whether a call stays on this machine.
func (j *judge) isLocal(c *model.Call) bool {
	if c.Protocol == known.SQL {
		return j.EmbedsDatabase() || slices.ContainsFunc(known.Embedded, func(driver string) bool { return strings.Contains(strings.ToLower(c.At.Func.Name), driver) })
	}
	host := c.Host()
	return host == "localhost" || host == "unix" || net.ParseIP(host).IsLoopback()
}

// streams reports whether an HTTP call is meant to stay open.
func streams(c *model.Call) bool {
	return c.Stream || c.BodyKept && !c.BodyClosed || known.Streaming.In(c.URL) || named(c.At, nil, known.Streaming.In)
}

// waitsForEvent reports whether an RPC is one that is meant to block until something happens.
func waitsForEvent(c *model.Call) bool { return known.Blocking.Starts(c.Method) }

// relays reports whether a handler passes on the very request that it was given, as a proxy does. Its client decides how long to wait.
func relays(c *model.Call) bool {
	return c.Built == nil && c.Protocol == known.HTTP && c.Context.Any(func(step *model.Context) bool { return step.Origin == model.Served })
}

// meantToWait reports whether the comments on a call's function, or on its client's, say that it has no timeout on purpose.
func (j *judge) meantToWait(c *model.Call) bool {
	return slices.ContainsFunc([]*model.Place{j.nearestOwn(c.At), j.nearestOwn(c.Client)}, func(p *model.Place) bool {
		return p != nil && p.Func.Is(ir.MeansToWait)
	})
}
