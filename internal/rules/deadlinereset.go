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

// deadlineReset reports a timeout or a remote call that starts afresh while the caller waits with a context at hand.
func deadlineReset(j *judge, run *model.Run) (verdicts []verdict) {
	for _, c := range run.Calls {
		if hand := c.At.AtHand(); hand != nil && j.wantsContext(c, hand) && !hangsInHelper(c) && !leavesOpen(c) {
			verdicts = j.reset(verdicts, run, c.Context, c.At, j.operation(c))
		}
	}
	for _, ctx := range run.Timeouts {
		if isTimer(run, ctx) || onlyCommits(run, ctx) || finishesUnseen(run, ctx) {
			continue
		}
		// A helper's own timeout on a subprocess is its own affair.
		local := len(ctx.Uses) > 0 && !slices.ContainsFunc(usesOf(run, ctx), func(use *model.Place) bool {
			return use.Instr.Op != ir.Call || ir.PathOf(use.Instr.Name) != "os/exec"
		})
		if ctx.Released != nil && ctx.Released.AtHand() != nil && (!local || ctx.At.Hand != nil) {
			what := "the timeout in "
			if !j.isOwn(ctx.At) {
				what = "a call in "
			}
			verdicts = j.reset(verdicts, run, ctx, ctx.At, what+j.function(ctx.At))
		}
	}
	return verdicts
}

// wantsContext reports whether a call would be better for running under the caller's context.
func (j *judge) wantsContext(c *model.Call, hand *model.Place) bool {
	implicit := c.Context.Origin == model.Implicit
	switch {
	case c.Expired != nil || c.Protocol == assumed || c.Protocol == "" || c.Protocol == known.Dial && !c.Blocking && implicit:
		return false
	case c.Protocol == known.SQL && c.Method == "Commit":
		return false // cut short, it leaves the outcome unknown
	case c.Protocol == known.SQL && j.isLocal(c):
		return false
	case c.Protocol == known.SQL && implicit:
		// A transaction or statement has the context that it began with, and a helper without one is a matter of style.
		return c.At.Frame == hand.Frame && !strings.Contains(c.At.Instr.Name, ".Tx.") && !strings.Contains(c.At.Instr.Name, ".Stmt.")
	case c.Stream && c.Context.CanEnd() && (inGoroutine(c.At) || keepsCancel(c.Context, hand)), c.BodyStored && !c.BodyClosed:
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

func (j *judge) reset(verdicts []verdict, run *model.Run, ctx *model.Context, use *model.Place, what string) []verdict {
	hand, roots := use.AtHand(), ctx.Roots()
	if hand == nil || !samePackage(hand.Func, run.Func) || len(roots) != 1 || !roots[0].Rootless() || roots[0].At == nil || !j.isOwn(roots[0].At) {
		return verdicts
	}
	root, made := roots[0], roots[0].At
	if root.Stored {
		made = cmp.Or(j.inHome(use), use)
	}
	if start := (freshStart{run, ctx, root, made, use, hand}); j.isFarOrForeign(start) || start.isMeant() || j.losesNothing(start) || j.isOccasional(start) {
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
