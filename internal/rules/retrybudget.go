package rules

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// generousCount is the number of attempts from which the count is a backstop, and the deadline is meant to end the retry.
const generousCount = 8

// retryBudget reports a retry whose timeouts and waits do not fit its total time.
func retryBudget(j *judge, r *model.Retry) *verdict {
	for _, o := range r.Retried() {
		if problem := budgetProblem(j, r, o); problem != "" {
			return &verdict{rule: finding.RetryBudget, cause: r.At, message: j.operation(r.Call) + " " + problem}
		}
	}
	return nil
}

func budgetProblem(j *judge, r *model.Retry, o *model.Outcome) string {
	attempt, total := budgets(o)
	timesOut := o.Fault == model.TimedOut && !o.Doubtful || o.Fault == model.Failed && !o.Classified
	switch {
	case attempt != nil && total != nil && j.isNearLoop(r, attempt) && (timesOut || attempt.Timeout.ID == total.ID && o.Fault == model.Dropped && !o.Doubtful) && exceeds(attempt, *total, o):
		return fmt.Sprintf("may take %s in one attempt, which uses up the total of %s, so a timeout is never retried; give each attempt a share of the total",
			duration(*attempt.Timeout, "the whole timeout"), duration(*total, "the same length"))
	case attempt != nil && total == nil && timesOut && !attempt.OfClient && isOperationTimeout(r, *attempt.Timeout):
		return fmt.Sprintf("gets the whole of %s in each attempt, so the operation can take several times as long; set it once, around the retry", attempt.Timeout.Parameter)
	case attempt == nil && total != nil && o.TimeLimit == nil && o.Fault == model.TimedOut && o.Named && !r.Call.PhaseLimits && r.Call.Limit == model.No:
		return "is retried after a timeout under one deadline, which that attempt has used up; give each attempt a shorter timeout of its own"
	case total != nil && total.Max > 0 && shortestWaits(o) > total.Max:
		return fmt.Sprintf("waits at least %s between its attempts, but has only %s in all, so it is cut short; shorten the waits or raise the total",
			time.Duration(shortestWaits(o)), time.Duration(total.Max))
	case o.Started != nil && o.Started.Inward()[0].Func != r.At.Inward()[0].Func:
		return "has a time budget that starts when its policy is made, long before the operation; make or reset the policy for each operation"
	case j.strict && attempt != nil && total == nil && r.Library == "" && !o.Timed:
		return "has a timeout for each attempt and none for the whole; set a total deadline around the retry"
	}
	return ""
}

// isNearLoop reports whether the limit on an attempt is set for this retry, and is no default of some layer far under it.
func (j *judge) isNearLoop(r *model.Retry, attempt *model.Context) bool {
	holder, limit := j.nearestOwn(r.At), j.nearestOwn(attempt.At)
	return attempt.OfClient || holder == nil || limit == nil || limit.Depth <= holder.Depth || j.isOwn(attempt.At) && limit.Depth <= holder.Depth+1+farthestHelper
}

// budgets returns the step that limits each attempt, and the limit on them all.
func budgets(o *model.Outcome) (attempt *model.Context, total *model.Amount) {
	total = o.TimeLimit
	again := o.Sends[1].Context.Timeouts()
	for _, step := range o.Sends[0].Context.Timeouts() {
		switch {
		case slices.Contains(again, step) && step.OfClient && attempt != nil && attempt.OfClient && attempt.Timeout.Min == step.Timeout.Min:
			// The client is used from within one of its own calls.
		case slices.Contains(again, step):
			if total == nil || step.Timeout.Max < total.Max {
				total = step.Timeout
			}
		case attempt == nil || step.Timeout.Max < attempt.Timeout.Max:
			attempt = step
		}
	}
	return attempt, total
}

func exceeds(attempt *model.Context, total model.Amount, o *model.Outcome) bool {
	// The timeout of a shared client is a backstop under a caller's shorter deadline.
	if attempt.OfClient && o.TimeLimit == nil && attempt.Timeout.ID != total.ID {
		return false
	}
	return attempt.Timeout.ID == total.ID || total.Max > 0 && attempt.Timeout.Min >= total.Max
}

// isOperationTimeout reports whether an amount is the one limit that the function with the retry is given.
func isOperationTimeout(r *model.Retry, timeout model.Amount) bool {
	fn := r.At.Inward()[0].Func
	name := strings.ToLower(timeout.Parameter)
	return slices.Contains([]string{"timeout", "deadline", "budget", "total", "totaltimeout", "limit", "maxwait"}, name) &&
		slices.ContainsFunc(fn.Params, func(p ir.Param) bool { return p.Name == timeout.Parameter }) &&
		!slices.ContainsFunc(fn.Params, func(p ir.Param) bool {
			return p.Class == ir.Int || p.Class == ir.Duration && p.Name != timeout.Parameter
		})
}

// shortestWaits is the least time between the first attempt and the last, or the second if the count is a backstop.
func shortestWaits(o *model.Outcome) (sum float64) {
	waits := o.Attempts - 1
	if o.Attempts == 0 || o.Attempts >= generousCount {
		waits = 1
	}
	var last, growth float64
	for i := range waits {
		if i < len(o.Gaps) {
			growth = max(0, o.Gaps[i].Min-last)
			last = max(0, o.Gaps[i].Min)
		} else {
			last += growth
		}
		sum += last
	}
	return sum
}
