package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// farthestHelper is how many calls away from the caller's context a fresh one is still taken for a mistake.
const farthestHelper = 2

// deadlineReset reports a timeout or a remote call that starts afresh while the caller waits with a context at hand.
func deadlineReset(j *judge, run *model.Run) (verdicts []verdict) {
	for _, c := range run.Calls {
		if hand := c.At.AtHand(); hand != nil && j.wantsContext(c, hand) && !hangsInHelper(c) {
			verdicts = j.reset(verdicts, run, c.Context, c.At, j.operation(c))
		}
	}
	for _, ctx := range run.Timeouts {
		if isTimer(run, ctx) {
			continue
		}
		// A helper's own timeout on a subprocess is its own affair.
		local := len(ctx.Uses) > 0 && !slices.ContainsFunc(usesOf(run, ctx), func(use *model.Place) bool {
			return use.Instr.Op != ir.Call || ir.PathOf(use.Instr.Name) != "os/exec"
		})
		if ctx.Released != nil && ctx.Released.AtHand() != nil && (!local || ctx.At.Hand != nil) {
			verdicts = j.reset(verdicts, run, ctx, ctx.At, "the timeout in "+j.function(ctx.At))
		}
	}
	return verdicts
}

// isTimer reports whether a timeout is only watched, beside calls that run under the caller's context.
func isTimer(run *model.Run, ctx *model.Context) bool {
	beside := func(at *model.Place) bool { return at.Within(ctx.At.Frame) }
	return !ctx.HandedOn && len(usesOf(run, ctx)) == 0 && ctx.At.Hand != nil && (slices.ContainsFunc(run.Unfollowed, beside) ||
		slices.ContainsFunc(run.Calls, func(c *model.Call) bool { return beside(c.At) && c.Context.CanEnd() }))
}

// wantsContext reports whether a call would be better for running under the caller's context.
func (j *judge) wantsContext(c *model.Call, hand *model.Place) bool {
	implicit := c.Context.Origin == model.Implicit
	switch {
	case c.Expired != nil || c.Protocol == assumed || c.Protocol == "" || c.Protocol == known.Dial && !c.Blocking && implicit:
		return false
	case c.Protocol == known.SQL && c.Method == "Commit":
		return false // cut short, it leaves the outcome unknown
	case c.Protocol == known.SQL && implicit:
		// A transaction or statement has the context that it began with, and a helper without one is a matter of style.
		return c.At.Frame == hand.Frame && !strings.Contains(c.At.Instr.Name, ".Tx.") && !strings.Contains(c.At.Instr.Name, ".Stmt.") && !j.isLocal(c)
	case c.Stream && c.Context.CanEnd() && inGoroutine(c.At):
		return false
	}
	// Where the caller has no deadline either, passing its context on cures nothing.
	return hand.Hand.Deadline() != model.No || c.Context.Deadline() != model.No
}

// hangsInHelper reports whether a call that has no limit at all lies in a helper without a context.
// It is reported there, for its missing deadline, whoever calls the helper.
func hangsInHelper(c *model.Call) bool {
	root := c.Context.Roots()[0]
	return c.Limit == model.No && c.Context.Deadline() == model.No && root.At != nil && !root.Stored && root.At.AtHand() != nil &&
		ir.Enclosing(root.At.Func.Name) != ir.Enclosing(root.At.AtHand().Func.Name)
}

// usesOf returns the calls that are given a context, or one that is derived from it.
func usesOf(run *model.Run, ctx *model.Context) []*model.Place {
	uses := slices.Clone(ctx.Uses)
	for _, c := range run.Calls {
		if c.Context.Any(func(step *model.Context) bool { return step == ctx }) {
			uses = append(uses, c.At)
		}
	}
	return uses
}

// outlives reports whether a context also serves cleanup, or work that goes on after the caller has left.
func outlives(run *model.Run, ctx *model.Context) bool {
	return ctx.Any(func(step *model.Context) bool {
		return !step.Stored && slices.ContainsFunc(usesOf(run, step), func(use *model.Place) bool {
			return use.AtHand() == nil || use.AfterDone || cleansUp(use, use.AtHand().Frame)
		})
	})
}

// isFarOrForeign reports whether a context is made too far from the caller's, or by a package that keeps it to itself.
// An API without contexts is a design, which each of its callers would be blamed for.
func isFarOrForeign(root *model.Context, made, use, hand *model.Place) bool {
	nearest := made.AtHand()
	if nearest == nil || made.Depth-hand.Depth > farthestHelper || root.Origin == model.Implicit && made.Depth-nearest.Depth > 1 {
		return true
	}
	handsBack := !use.Within(made.Frame) || slices.Contains(made.Func.Results, ir.Context)
	return !samePackage(made.Func, nearest.Func) && !handsBack || root.Origin != model.Implicit && !samePackage(nearest.Func, hand.Func)
}

func (j *judge) reset(verdicts []verdict, run *model.Run, ctx *model.Context, use *model.Place, what string) []verdict {
	hand, roots := use.AtHand(), ctx.Roots()
	if hand == nil || len(roots) != 1 || !roots[0].Rootless() || roots[0].At == nil || !j.isOwn(roots[0].At) {
		return verdicts
	}
	root := roots[0]
	if root.Origin == model.Uncancel && !onlyReads(run, ctx) {
		return verdicts // WithoutCancel says that the work is meant to finish
	}
	if root.At.Func.Is(ir.MeansToDetach) && root.Origin != model.Implicit || j.onlySpawned(hand.Func) {
		return verdicts
	}
	made := root.At
	if root.Stored {
		made = cmp.Or(j.inHome(use), use)
	}
	if isFarOrForeign(root, made, use, hand) || !samePackage(hand.Func, run.Func) || made.AfterDone || cleansUp(use, hand.Frame) || cleansUp(made, hand.Frame) || onError(made, hand.Frame) ||
		root.Stored && ctx.CanEnd() && ctx.Deadline() != model.Yes || ctx.CanEnd() && outlives(run, ctx) || use.AfterDone ||
		ctx.Deadline() == model.Yes && standsAlone(made, hand) || made.Hand == nil && j.onlyGetsBackground(hand.Func) {
		return verdicts
	}
	return append(verdicts, verdict{
		rule: finding.DeadlineReset, flaw: made, at: made, innermost: true, cause: root.At.Instr,
		message: fmt.Sprintf("%s runs under %s, so it ignores the deadline and cancellation of %s; pass that context on",
			what, origin(root), callerOf(hand)),
		steps: []step{{hand, "the caller's context is at hand here"}, {root.At, "a new context starts here"}, {use, "it is used here"}},
		cure:  finding.CurePassContext, cureAt: made,
	})
}

// standsAlone reports whether work that has a timeout of its own is not done for the caller's sake.
func standsAlone(made, hand *model.Place) bool {
	if ir.Enclosing(made.Func.Name) == ir.Enclosing(hand.Func.Name) {
		return false
	}
	// The context that a service is set up with lasts as long as it does, and has no deadline to lose.
	if known.Lifetime.Starts(ir.Base(hand.Func.Name)) && hand.Func.Takes(ir.Context) {
		return true
	}
	// A helper that cannot tell its caller of a failure works on the side, as the refresh of a shared cache does.
	for place := made; place.Depth > hand.Depth; place = place.Caller {
		if !place.Func.Is(ir.Closure) && !slices.ContainsFunc(place.Func.Results, func(c ir.Class) bool { return c == ir.Error || c == ir.Bool || c == ir.Context }) {
			return true
		}
	}
	return false
}

// onError reports whether a place handles an error, as a rollback does.
func onError(p *model.Place, outermost *model.Frame) bool {
	for place := range p.Outward() {
		if place.OnError || place.Frame == outermost {
			return place.OnError
		}
	}
	return false
}

func inGoroutine(p *model.Place) bool {
	return slices.ContainsFunc(p.Inward(), func(place *model.Place) bool { return place.Entry == model.Spawned })
}

// onlyReads reports whether a context serves only calls that change nothing, so that there is no reason to see them through.
func onlyReads(run *model.Run, ctx *model.Context) bool {
	reads := false
	for _, c := range run.Calls {
		if c.Context.Any(func(step *model.Context) bool { return step == ctx }) {
			if reads = known.Reading.Starts(c.Method); !reads {
				return false
			}
		}
	}
	uses := usesOf(run, ctx)
	return reads || len(uses) > 0 && !slices.ContainsFunc(uses, func(use *model.Place) bool { return !known.Reading.Starts(ir.Base(use.Instr.Name)) })
}
