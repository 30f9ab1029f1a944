package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

const assumed = known.Assumed

// operation names a remote call as a message does: "POST in charge".
func (j *judge) operation(c *model.Call) string {
	name := c.Method
	switch c.Protocol {
	case known.HTTP:
		name = cmp.Or(name, "HTTP request")
	case known.Dial:
		if strings.Contains(name, "Dial") || strings.HasPrefix(name, "Connect") {
			name = "dial"
		}
	case known.SQL, known.Redis:
		name = string(c.Protocol) + " " + name
	case assumed:
		name = "the call"
		if c.Method != "call" {
			name += " of " + c.Method
		}
	}
	return cmp.Or(j.libraryEntry(c), name) + " in " + j.function(c.At)
}

// libraryEntry names the function of a dependency that makes a call up by itself, since its user knows only that name.
func (j *judge) libraryEntry(c *model.Call) string {
	entry := j.nearestOwn(c.At)
	if entry == nil || entry == c.At || entry.Instr.Op != ir.Call && entry.Instr.Op != ir.Invoke || !j.madeByLibrary(c) && c.Protocol != assumed {
		return ""
	}
	return ir.Base(entry.Instr.Name)
}

// function names the innermost function of a chain that is in this package, if any is.
func (j *judge) function(p *model.Place) string {
	inner := p
	for place := range p.Outward() {
		if j.isHome(place) && !place.Func.Is(ir.Generated) && (place.Caller == nil || !intercepts(place.Func)) {
			switch {
			case !strings.HasSuffix(ir.Enclosing(place.Func.Name), ".init"):
				return ir.Base(place.Func.Name)
			case !place.Func.Is(ir.Closure):
				return "a package variable"
			case place == p:
				return "a func literal"
			}
			break // a func literal in a variable has no name, so name what it calls
		}
		inner = place
	}
	return ir.Short(inner.Func.Name)
}

// layer names a retry: a library, or the function with the loop.
func (j *judge) layer(r *model.Retry) string {
	if r.Library != "" {
		return r.Library
	}
	at := r.At
	for !j.isOwn(at) && at.Caller != nil && ir.PathOf(at.Caller.Func.Name) == ir.PathOf(at.Func.Name) {
		at = at.Caller // the library's entry point, not its inner workings
	}
	if j.isHome(at) {
		return ir.Base(at.Func.Name)
	}
	return ir.Short(at.Func.Name)
}

func times(o *model.Outcome) string {
	if o.Attempts > 0 {
		return fmt.Sprintf("up to %d times", o.Attempts)
	}
	return "repeatedly"
}

func listFaults(faults []model.Fault) string {
	names := make([]string, len(faults))
	for i, fault := range faults {
		names[i] = fault.String()
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return names[0]
}

func duration(a model.Amount, otherwise string) string {
	if d, ok := a.Exact(); ok {
		return d.String()
	}
	return otherwise
}

// origin names where a context without a caller comes from.
func origin(root *model.Context) string {
	switch {
	case root.Origin == model.Served:
		return "the request's context, to which the server adds none"
	case root.Origin == model.Implicit:
		return "no context"
	case root.Stored:
		return "a context that was stored at start-up"
	case root.At != nil && root.At.Instr.Op == ir.Call:
		return ir.Short(root.At.Instr.Name) + "()"
	}
	return "context.Background()"
}

// callerOf names whoever supplies the context that is at hand.
func callerOf(hand *model.Place) string {
	if hand.Func.Is(ir.Closure) {
		return "the func literal's caller"
	}
	return ir.Base(hand.Func.Name) + "'s caller"
}
