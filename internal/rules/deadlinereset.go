package rules

import (
	"cmp"
	"fmt"
	"slices"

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
		if c.Expired != nil || c.Protocol == assumed || c.Protocol == "" || c.Protocol == known.Dial && !c.Blocking && c.Context.Origin == model.Implicit {
			continue
		}
		// Where the caller has no deadline either, passing its context on cures nothing.
		if hand := c.At.AtHand(); hand != nil && (hand.Hand.Deadline() != model.No || c.Context.Deadline() != model.No) &&
			!(c.Stream && c.Context.CanEnd() && inGoroutine(c.At)) && !hangsInHelper(c) {
			verdicts = j.reset(verdicts, run, c.Context, c.At, j.operation(c))
		}
	}
	for _, ctx := range run.Timeouts {
		outlives := func(use *model.Place) bool { return use.AtHand() == nil || cleansUp(use, use.AtHand().Frame) }
		if ctx.Released != nil && ctx.Released.AtHand() != nil && !slices.ContainsFunc(usesOf(run, ctx), outlives) {
			verdicts = j.reset(verdicts, run, ctx, ctx.At, "the timeout in "+j.function(ctx.At))
		}
	}
	return verdicts
}

// hangsInHelper reports whether a call that has no limit at all lies in a helper without a context.
// It is reported there, for its missing deadline, whoever calls the helper.
func hangsInHelper(c *model.Call) bool {
	root := c.Context.Roots()[0]
	return c.Limit == model.No && c.Context.Deadline() == model.No && root.At != nil && !root.Stored && root.At.AtHand() != nil &&
		ir.Enclosing(root.At.Func.Name) != ir.Enclosing(root.At.AtHand().Func.Name)
}

func usesOf(run *model.Run, ctx *model.Context) []*model.Place {
	uses := slices.Clone(ctx.Uses)
	for _, c := range run.Calls {
		if c.Context.Any(func(step *model.Context) bool { return step == ctx }) {
			uses = append(uses, c.At)
		}
	}
	return uses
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
	made := root.At
	if root.Stored {
		made = cmp.Or(j.inHome(use), use)
	}
	// A function of another package that has a context of its own answers for itself.
	if root.Origin != model.Implicit && !j.isHome(made) && made.AtHand() != nil && !j.isHome(made.AtHand()) || root.Origin == model.Implicit && made.AtHand() != nil && made.Depth-made.AtHand().Depth > 1 {
		return verdicts
	}
	if made.AfterDone || use.AfterDone || made.Depth-hand.Depth > farthestHelper || cleansUp(use, hand.Frame) || cleansUp(made, hand.Frame) ||
		onError(made, hand.Frame) || made.AtHand() == nil || root.Stored && ctx.CanEnd() && ctx.Deadline() != model.Yes {
		return verdicts
	}
	return append(verdicts, verdict{
		rule: finding.DeadlineReset, flaw: made, at: made, innermost: true, cause: root.At.Instr,
		message: fmt.Sprintf("%s runs under %s, so it ignores the deadline and cancellation of %s's caller; pass that context on",
			what, origin(root), ir.Base(hand.Func.Name)),
		steps: []step{{hand, "the caller's context is at hand here"}, {root.At, "a new context starts here"}, {use, "it is used here"}},
		cure:  finding.CurePassContext, cureAt: made,
	})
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
