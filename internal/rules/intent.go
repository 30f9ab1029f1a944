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
	own := j.ownFrame(r.At)
	for place := range r.At.Outward() {
		if name := ir.Base(place.Func.Name); (known.Polling.In(name) || known.Readiness.In(name)) && !strings.Contains(strings.ToLower(name), "retry") {
			return true
		}
		if place.Frame == own {
			break
		}
	}
	return isLocal(r.Call) || r.Call.Protocol == known.HTTP && known.Readiness.In(r.Call.URL)
}

func isLocal(c *model.Call) bool {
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

// controls reports whether the user's code has a say in a retry: it holds the loop, supplies the operation or sets the policy.
func (j *judge) controls(r *model.Retry) bool {
	if j.isOwn(r.At) {
		return true
	}
	library := ir.PathOf(r.At.Func.Name)
	for place := range r.Call.At.Outward() {
		if place.Depth > r.At.Depth && j.isOwn(place) && ir.PathOf(place.Caller.Func.Name) == library && ir.Base(place.Func.Name) != "RoundTrip" {
			return true
		}
	}
	set, called := j.entryInto(library, r.Policy), j.entryInto(library, r.At)
	return set != nil && (called == nil || set.ID != called.ID) || r.Call.Protocol == assumed && called != nil
}

// entryInto returns the call by which the user's code has entered a library on a chain, if it did so directly.
func (j *judge) entryInto(library string, p *model.Place) *model.Place {
	for place := range p.Outward() {
		if j.isOwn(place) {
			return place
		}
		if ir.PathOf(place.Func.Name) != library {
			break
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
