package rules

import (
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// This file recognises code whose purpose excuses it. Names are weak evidence, so they only ever silence a rule.

// named reports whether a function or callee on the chain from a place out to a frame has a name in a vocabulary.
func named(p *model.Place, outermost *model.Frame, has func(string) bool) bool {
	for place := range p.OutTo(outermost) {
		// The name of context.WithoutCancel says nothing about its purpose.
		calls := (place.Instr.Op == ir.Call || place.Instr.Op == ir.Invoke) && ir.PathOf(place.Instr.Name) != "context"
		if has(ir.Base(place.Func.Name)) || calls && has(ir.Base(place.Instr.Name)) {
			return true
		}
	}
	return false
}

// cleansUp reports whether a place is part of work that has to finish although the caller has given up.
func cleansUp(p *model.Place, outermost *model.Frame) bool {
	for place := range p.OutTo(outermost) {
		if place.Instr.Mode == ir.Defer {
			return true
		}
	}
	return named(p, outermost, known.Cleanup.In)
}

// streams reports whether an HTTP call is meant to stay open.
func streams(c *model.Call) bool {
	return c.Stream || (c.BodyKept || c.BodyStored) && !c.BodyClosed || known.Streaming.In(c.URL) || named(c.At, nil, known.Streaming.In)
}

// opensStream reports whether a dependency makes a call on the way to a stream, which the same context has to outlast.
func (j *judge) opensStream(c *model.Call) bool {
	entry := j.nearestOwn(c.At)
	return entry != nil && entry != c.At && known.Streaming.Starts(ir.Base(entry.Instr.Name))
}

// waitsForEvent reports whether an RPC is one that is meant to block until something happens.
func waitsForEvent(c *model.Call) bool { return known.Blocking.Starts(c.Method) }

// awaitsLink reports whether a goroutine that nobody waits for asks an RPC to block until the server can be reached.
func awaitsLink(c *model.Call) bool {
	return c.At.Entry == model.Spawned && !c.At.Joined && c.At.Func.Has(func(in *ir.Instr) bool { return in.Name == "google.golang.org/grpc.WaitForReady" })
}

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

func (j *judge) serves() bool { return slices.ContainsFunc(j.home.Calls, known.Serves) }

// runsByHand reports whether the package reads a command line and serves nothing, so that it has one user and no crowd.
func (j *judge) runsByHand() bool {
	return (j.home.IsCommand() || known.InCommandFolder(j.home.Path)) && !j.serves() && slices.ContainsFunc(j.home.Functions, func(fn *ir.Function) bool {
		return !fn.Is(ir.InTest) && fn.Has(func(in *ir.Instr) bool { return in.Op == ir.Call && known.ReadsCommandLine(ir.PathOf(in.Name)) })
	})
}

// triesOwnMachine reports whether a command calls a fixed local address or a health endpoint, as a developer's tool or a container's probe does.
func (j *judge) triesOwnMachine(c *model.Call) bool {
	return known.InCommandFolder(j.home.Path) && !j.serves() && (j.isLocal(c) || asksIfUp(c))
}

// offersContext reports whether a context starts in the short form of an exported pair, such as Get beside GetContext,
// whose callers choose between the two.
func (j *judge) offersContext(root *model.Context) bool {
	if root.Origin != model.Background || root.At == nil || !root.At.Func.Is(ir.Exported) || !j.isOwn(root.At) {
		return false
	}
	return root.At.Func.Has(func(in *ir.Instr) bool {
		suffix, paired := strings.CutPrefix(in.Name, root.At.Func.Name)
		return paired && slices.Contains([]string{"Context", "WithContext", "Ctx"}, suffix) && slices.Contains(in.Args, root.At.Instr.Dst)
	})
}
