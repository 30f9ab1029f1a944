package rules

import (
	"fmt"
	"slices"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// manyAttempts is the count from which a doubling wait reaches years, and soon after overflows.
const manyAttempts = 30

// retryBackoff reports a retry that does not wait, or whose wait grows wrongly.
func retryBackoff(j *judge, r *model.Retry) *verdict {
	for _, o := range r.Retried() {
		if hammers(r, o) {
			return j.ofPolicy(r, &verdict{
				rule:    finding.RetryBackoff,
				message: fmt.Sprintf("%s is sent again at once after %s; wait between attempts, longer each time and with jitter", j.operation(r.Call), o.Fault),
			})
		}
		for i, w := range o.Waits {
			v := &verdict{rule: finding.RetryBackoff, at: w.At}
			// A clamp that follows the wait takes effect only in the last pass.
			last := !slices.ContainsFunc(o.Waits[i+1:], func(later model.Wait) bool { return later.At.ID == w.At.ID })
			long := w.Late && last && runsLong(r, o)
			var problem string
			switch a := w.Amount; {
			case a.Xor != nil:
				problem, v.at, v.innermost = "uses ^, which is XOR and not a power; use a shift", a.Xor, true
				v.cure, v.cureAt = finding.CurePower, a.Xor
			case long && a.Overflows && !a.Growing && !a.Opaque:
				problem = "overflows before it is clamped, and then is no wait at all; clamp the exponent"
			case long && a.Growing:
				problem = "doubles with no ceiling; clamp it"
			case long && a.MayBeStop:
				problem = "becomes backoff.Stop, which is no wait at all; stop on that value or set MaxElapsedTime to 0"
			default:
				continue
			}
			v.message = fmt.Sprintf("the wait between attempts of %s %s", j.operation(r.Call), problem)
			return j.ofPolicy(r, v)
		}
	}
	return nil
}

// hammers reports whether a failure that comes back quickly is retried more than once with no pause.
func hammers(r *model.Retry, o *model.Outcome) bool {
	if paced(o) || o.Fault == model.TimedOut || o.Fault.Permanent() || o.Attempts == 2 || len(o.Inner) > 0 || r.Call.Blocking || takesNewWork(r, o) {
		return false
	}
	// A particular error of unknown kind may be a lost race, for which trying again at once is right.
	return !slices.ContainsFunc(r.Outcomes, func(other *model.Outcome) bool { return other.Fault == o.Fault && other.Doubtful }) && (o.Fault != model.Failed || !o.Classified)
}

// takesNewWork reports whether two equal calls serve different work: a consumer receives from a remote queue between them,
// or a loop that goes on after a success begins a transaction, as it does for every item.
func takesNewWork(r *model.Retry, o *model.Outcome) bool {
	return r.Resumes && begins(r.Call) ||
		consumes(r) && slices.ContainsFunc(o.Between, func(c *model.Call) bool { return !c.AfterFailure && known.Advancing.In(c.Method) })
}

func runsLong(r *model.Retry, o *model.Outcome) bool {
	if ctx := obeyed(r, o); ctx != nil && ctx.Deadline() == model.Yes {
		return false
	}
	return o.Endless() || o.Attempts >= manyAttempts && !o.Timed
}
