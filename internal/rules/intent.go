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

// ownFrame returns the innermost frame of a declared function of the user's on a chain.
func (j *judge) ownFrame(p *model.Place) *model.Frame {
	for place := range p.Outward() {
		if j.isOwn(place) && !place.Func.Is(ir.Closure) || place.Caller == nil {
			return place.Frame
		}
	}
	return nil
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
	if outermost.Caller != nil && slices.ContainsFunc(outermost.Func.Params, func(p ir.Param) bool { return p.Class == ir.Func }) {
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
	return j.isLocal(r.Call) || r.Call.Protocol == known.HTTP && known.Readiness.In(r.Call.URL)
}

// isLocal reports whether a call stays on this machine.
func (j *judge) isLocal(c *model.Call) bool {
	if c.Protocol == known.SQL {
		return j.EmbedsDatabase()
	}
	host := c.Host()
	return host == "localhost" || host == "unix" || net.ParseIP(host).IsLoopback()
}

// streams reports whether an HTTP call is meant to stay open.
func streams(c *model.Call) bool {
	return c.Stream || known.Streaming.In(c.URL) || named(c.At, nil, known.Streaming.In)
}

// harmlessTwice reports whether the names around a POST show that it reads, or sets a state that a repeat leaves as it is.
func (j *judge) harmlessTwice(r *model.Retry) bool {
	c := r.Call
	path := c.URL
	if _, rest, ok := strings.Cut(path, "://"); ok {
		_, path, _ = strings.Cut(rest, "/")
	}
	path, _, _ = strings.Cut(path, "?")
	segments := strings.FieldsFunc(path, func(r rune) bool { return r == '/' || string(r) == model.Hole })
	if len(segments) > 0 {
		if last := segments[len(segments)-1]; known.Reading.In(last) || known.Settling.In(last) || slices.ContainsFunc(segments, known.Querying.In) {
			return true
		}
	}
	for place := range c.At.Outward() {
		if name := ir.Base(place.Func.Name); j.isOwn(place) && (known.Reading.Starts(name) || known.Settling.Starts(name) || known.Querying.In(name)) {
			return true
		}
	}
	return false
}

// controls reports whether this package has a say in how a retry behaves: it holds the loop, supplies the operation,
// or sets the policy. A package that merely calls something which retries has nothing to cure.
func (j *judge) controls(r *model.Retry) bool {
	home := ir.PathOf(r.At.Inward()[0].Func.Name)
	in := func(p *model.Place) bool { return p != nil && ir.PathOf(p.Func.Name) == home }
	library := ir.PathOf(r.At.Func.Name)
	if in(r.At) {
		return true
	}
	for place := range r.Call.At.Outward() {
		if place.Depth > r.At.Depth && in(place) && ir.PathOf(place.Caller.Func.Name) != home && ir.Base(place.Func.Name) != "RoundTrip" &&
			(ir.PathOf(place.Caller.Func.Name) == library || j.isOwn(place.Caller)) {
			return true
		}
	}
	called := entryInto(library, r.At)
	if r.Call.Protocol == assumed {
		return in(called)
	}
	// The loops of any other client are its own affair, unless it is made to be configured.
	set := entryInto(library, r.Policy)
	if r.Library != "" {
		set = r.Policy
	}
	return in(set) && (called == nil || set.ID != called.ID) && (r.Library != "" || known.IsRetryLibrary(library) || choosesWait(r))
}

func choosesWait(r *model.Retry) bool {
	return slices.ContainsFunc(r.Outcomes, func(o *model.Outcome) bool {
		return slices.ContainsFunc(o.Waits, func(w model.Wait) bool { return w.Amount.Chosen })
	})
}

// entryInto returns the call by which a chain has last entered a package.
func entryInto(library string, p *model.Place) *model.Place {
	for place := range p.Outward() {
		if ir.PathOf(place.Func.Name) != library {
			return place
		}
	}
	return nil
}

// nearestOwn returns the innermost place of a chain that is in the user's code, or nil.
func (j *judge) nearestOwn(p *model.Place) *model.Place {
	for place := range p.Outward() {
		if j.isOwn(place) {
			return place
		}
	}
	return nil
}

// waitsForEvent reports whether an RPC is one that is meant to block until something happens.
func waitsForEvent(c *model.Call) bool { return known.Blocking.Starts(c.Method) }
