package rules

import (
	"fmt"
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// This file holds what httpdeadline and grpcdeadline share: whether nothing bounds a call, and where that is cured.

// aboveTransports places a call where its client is used: a transport or interceptor that passes it on serves many others.
func aboveTransports(c *model.Call) *model.Call {
	moved := *c
	for place := range c.At.Outward() {
		passesOn := !c.Context.Any(func(step *model.Context) bool { return step.Rootless() && step.At.Within(place.Frame) })
		if (ir.Base(place.Func.Name) == "RoundTrip" || intercepts(place.Func)) && place.Caller != nil && passesOn {
			moved.At = place.Caller
		}
	}
	return &moved
}

func intercepts(fn *ir.Function) bool {
	return slices.ContainsFunc(fn.Params, func(p ir.Param) bool { return p.Type == "google.golang.org/grpc.UnaryInvoker" })
}

// lasts reports whether the context that a place passes on serves more than one call of it: a loop, a goroutine or a service.
func lasts(c *model.Call, from *model.Place) bool {
	return c.Context.CanEnd() || inGoroutine(c.At) || slices.ContainsFunc(c.Loops, func(loop *model.Place) bool {
		return loop.Depth > from.Depth && len(loop.Func.Results) == 0
	})
}

// unlimited adds a verdict if nothing bounds a call or, under strict, if nothing can be shown to.
func (j *judge) unlimited(verdicts []verdict, rule string, c *model.Call, cure string) []verdict {
	c = aboveTransports(c)
	deadline, roots := c.Context.Deadline(), c.Context.Roots()
	switch {
	case deadline == model.Yes || c.Limit == model.Yes || c.Expired != nil || len(roots) == 0 || j.mayNotHappen(c) || slices.ContainsFunc(j.home.Calls, known.StartsLambda):
		return verdicts
	case deadline != model.No || c.Limit != model.No:
		if !j.strict || !j.isHome(c.At) {
			return verdicts
		}
		return append(verdicts, verdict{
			rule: rule, at: c.At, innermost: true, assumed: true,
			message: fmt.Sprintf("%s cannot be shown to have a deadline; %s", j.operation(c), cure),
		})
	}
	root, client := roots[0], j.nearestOwn(c.Client)
	if j.isCuredElsewhere(c, root, client) || j.offersContext(root) || j.ownerReports(c) {
		return verdicts
	}
	if client != nil && !j.isHome(client) && j.isOwn(c.Client) && c.Protocol == known.HTTP && ir.Base(client.Func.Name) != "init" {
		cure = "set a Timeout on the client that " + ir.Short(client.Func.Name) + " makes, or a deadline on the context"
	}
	v := verdict{
		rule: rule, flaw: c.At, at: c.At, innermost: true,
		message: fmt.Sprintf("%s has no deadline and can hang for ever: it runs under %s; %s", j.operation(c), origin(root), cure),
		steps:   []step{{root.At, "the context starts here"}, {c.Client, "the client is made here"}, {c.At, "the call is made here"}},
	}
	v.otherCauses = []any{j.clientOf(c).cause, j.requestOf(c, root)}
	if client != nil && c.Protocol == known.HTTP && root.At != nil && !j.isOwn(root.At) && j.isHome(client) {
		v.at = client // the library takes no context, so the client is all that can be changed
	}
	if root.Origin == model.Implicit || root.At != nil && !j.isOwn(root.At) {
		v.message = fmt.Sprintf("%s has no deadline and can hang for ever; %s", j.operation(c), cure)
	}
	if root.At != nil && root.Origin != model.Served {
		v.cause = root.At.Instr
		// A context that is made for this call is where the deadline belongs. One for the whole process is not.
		if at := inFunction(c.At, root.At.Func); at != nil && j.isHome(at) && root.Origin != model.Implicit && !lasts(c, at) {
			v.at = at
		}
	}
	return append(verdicts, v)
}

// isCuredElsewhere reports whether this package supplies neither a call's context nor its client.
// Then the one that does reports the call, and there is no cure if a dependency makes both.
func (j *judge) isCuredElsewhere(c *model.Call, root *model.Context, client *model.Place) bool {
	if root.At == nil {
		return false
	}
	return !j.isOwn(root.At) && !j.isOwn(c.At) && (client == nil || !j.isOwn(c.Client) && !known.IsRetryLibrary(ir.PathOf(root.At.Func.Name))) ||
		root.Origin != model.Served && !j.isHome(root.At) && !j.isHome(c.At) && (client == nil || !j.isHome(client))
}
