package rules

import (
	"fmt"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// deadlineExpired reports a call on a context that is certainly done on some path to it.
func deadlineExpired(j *judge, run *model.Run) (verdicts []verdict) {
	for _, c := range run.Calls {
		expiry := c.Expired
		if expiry == nil || c.Protocol == assumed || !j.isOwn(expiry.At) || cancelledOnPurpose(c.Context) || j.endsFurtherIn(c) ||
			expiry.Zero && inGoroutine(expiry.At) { // the timeout may be set by the time that the goroutine reads it
			continue
		}
		outcome := "so it fails at once; give it a live context, such as a new timeout on context.WithoutCancel"
		switch {
		case expiry.Unread:
			outcome = "although its response has yet to be read, so that read can fail; cancel only after the body has been read"
		case expiry.Kept:
			outcome = "although it goes on using it; give it a context that lives as long as it does"
		case expiry.Zero:
			outcome = "so it fails at once; set the timeout, or leave it out when it is zero"
		case c.Protocol == "":
			outcome = "so open requests get no time to finish; give it a new timeout on context.WithoutCancel"
		case !expiry.Seen:
			outcome = "so it fails at once; end that context later, or use its parent"
		}
		verdicts = append(verdicts, verdict{
			rule: finding.DeadlineExpired, flaw: c.At, at: c.At, cause: expiry.At.Instr, otherCauses: []any{unsetTimeout(expiry)},
			message: fmt.Sprintf("%s uses a context that %s, %s", j.operation(c), expiry.Why, outcome),
			steps:   []step{{expiry.At, "the context ends here"}, {c.At, "the call is made here"}},
		})
	}
	return verdicts
}

// endsFurtherIn reports whether another package is given a live context, sees it end and uses it all the same. The cure is not here.
func (j *judge) endsFurtherIn(c *model.Call) bool {
	return c.Expired.Seen && !j.isHome(c.Expired.At) && j.inHome(c.Expired.At) == j.inHome(c.At)
}

// cancelledOnPurpose reports whether a context without a timeout is cancelled as soon as it is made, to forbid a call.
func cancelledOnPurpose(ctx *model.Context) bool {
	return ctx.Any(func(step *model.Context) bool {
		made, released := step.At, step.Released
		return step.Timeout == nil && made != nil && released != nil && released.Frame == made.Frame &&
			released.Instr.Mode == ir.Direct && released.Instr.Line == made.Instr.Line+1
	})
}

// unsetTimeout returns the name of the field or variable that holds a zero timeout, or nil. Setting it cures every use.
func unsetTimeout(expiry *model.Expiry) any {
	if args := expiry.At.Instr.Args; expiry.Zero && len(args) > 1 {
		if name, _ := expiry.At.Func.LoadedFrom(args[1]); name != "" {
			return name
		}
	}
	return nil
}
