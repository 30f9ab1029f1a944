package rules

import (
	"fmt"
	"slices"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// httpDeadline reports an HTTP call with neither a client timeout nor a context deadline.
func httpDeadline(j *judge, run *model.Run) (verdicts []verdict) {
	for _, c := range run.Calls {
		if (c.Protocol == known.HTTP || c.OverHTTP) && !streams(c) && !relays(c) && !j.meantToWait(c) && !isFallback(run, c) && !j.triesOwnMachine(c) {
			verdicts = j.unlimited(verdicts, finding.HTTPDeadline, c, "set a Timeout on the client or a deadline on the context")
		}
	}
	return verdicts
}

// isFallback reports whether the function makes the same request on a client that it may have been given.
func isFallback(run *model.Run, c *model.Call) bool {
	return slices.ContainsFunc(run.Calls, func(other *model.Call) bool {
		return other.At.Frame == c.At.Frame && other.At.Instr != c.At.Instr && other.Target == c.Target && c.Limit == model.No && other.Limit == model.Unknown
	})
}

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
	case deadline == model.Yes || c.Limit == model.Yes || c.Expired != nil || len(roots) == 0 || j.mayNotHappen(c):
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
	root := roots[0]
	// If this package supplies neither the context nor the client, the one that does reports the call.
	client := j.nearestOwn(c.Client)
	// Nor is there a cure if a dependency makes both.
	if root.At != nil && !j.isOwn(root.At) && !j.isOwn(c.At) && (client == nil || !j.isOwn(c.Client) && !known.IsRetryLibrary(ir.PathOf(root.At.Func.Name))) {
		return verdicts
	}
	if root.At != nil && root.Origin != model.Served && !j.isHome(root.At) && !j.isHome(c.At) && (client == nil || !j.isHome(client)) {
		return verdicts
	}
	if j.offersContext(root) || j.ownerReports(c) {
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
	v.sharedCause = j.clientOf(c).cause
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
