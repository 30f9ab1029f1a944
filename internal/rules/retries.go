package rules

import (
	"cmp"
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// This file holds the questions that several rules ask of a retry.

// obeyed returns the context that ends a retry, or nil.
func obeyed(r *model.Retry, o *model.Outcome) *model.Context {
	if cancelled := r.Under(model.Cancelled); cancelled != nil && cancelled.Endless() && !cancelled.Doubtful {
		return nil
	}
	var best *model.Context
	for _, ctx := range append(slices.Clone(o.Watches), outlasting(o)...) {
		if ctx.CanEnd() && (best == nil || best.Deadline() == model.No) {
			best = ctx
		}
	}
	return best
}

// outlasting returns the part of the attempts' context that they all share, if any.
func outlasting(o *model.Outcome) (shared []*model.Context) {
	o.Sends[0].Context.Walk(func(step *model.Context) bool {
		if o.Sends[1].Context.Any(func(other *model.Context) bool { return other == step }) {
			shared = append(shared, step)
			return false
		}
		return true
	})
	return shared
}

func paced(o *model.Outcome) bool {
	deliberate := slices.ContainsFunc(o.Waits, func(w model.Wait) bool { return !w.Incidental })
	inSteps := slices.ContainsFunc(o.Waits, func(w model.Wait) bool { return w.Step })
	return inSteps || slices.ContainsFunc(o.Gaps, func(gap model.Amount) bool { return gap.Min > 0 || gap.Max > 0 && deliberate })
}

// mayHeedServer reports whether some path back after a fault may wait as long as the server says.
func mayHeedServer(r *model.Retry, fault model.Fault) bool {
	return slices.ContainsFunc(r.Outcomes, func(o *model.Outcome) bool {
		return o.Fault == fault && slices.ContainsFunc(o.Waits, func(w model.Wait) bool { return w.Amount.FromServer || w.Amount.Opaque })
	})
}

// seenFurtherIn reports whether a retry is a mutual recursion that the function nearer to the call shows by itself.
func (j *judge) seenFurtherIn(r *model.Retry) bool {
	chain := r.Call.At.Inward()
	if r.Library != "" || len(chain) < 2 || chain[0].Instr != r.At.Instr || chain[1].Func.Is(ir.Closure) {
		return false
	}
	return slices.ContainsFunc(j.Run(chain[1].Func).Retries, func(inner *model.Retry) bool {
		return inner.At.Caller == nil && inner.At.Instr.Op == ir.Call && inner.Call.At.Instr == r.Call.At.Instr
	})
}

// ofPolicy moves a verdict about a library's settings to where they are made, since that may serve many calls.
func (j *judge) ofPolicy(r *model.Retry, v *verdict) *verdict {
	v.steps = append(v.steps, step{r.Call.At, "the retried call"})
	v.cause = cmp.Or(j.sharedPolicy(r), v.cause)
	if place := j.ownPolicy(r); place != nil && j.isHome(place) && place.Inward()[0].Func != r.At.Inward()[0].Func {
		v.exactly = place.Instr.Pos()
	}
	return v
}

// ownPolicy returns where the user's code configures a library's retry, or nil.
func (j *judge) ownPolicy(r *model.Retry) *model.Place {
	if j.isOwn(r.At) && r.Library == "" {
		return nil
	}
	return j.nearestOwn(r.Policy)
}

// sharedPolicy identifies a library's settings that another function makes, and so may make for many retries.
func (j *judge) sharedPolicy(r *model.Retry) any {
	if place := j.ownPolicy(r); place != nil && place.Func != j.ownFrame(r.At).Func {
		return place.Instr
	}
	return nil
}

// endlessOnRequest reports whether a loop is the "for ever" branch of a helper, and an unknown setting may choose the bounded one.
func endlessOnRequest(run *model.Run, r *model.Retry) bool {
	endless := func(r *model.Retry) bool { return slices.ContainsFunc(r.Retried(), (*model.Outcome).Endless) }
	return endless(r) && slices.ContainsFunc(run.Retries, func(other *model.Retry) bool {
		return other.At.Frame == r.At.Frame && other.Call.At.Instr == r.Call.At.Instr && !endless(other)
	})
}

// consumes reports whether a loop goes on after a success too and counts no failures, as a consumer does.
func consumes(r *model.Retry) bool {
	return r.Resumes && !r.Requeues && !slices.ContainsFunc(r.Outcomes, func(o *model.Outcome) bool { return o.Counted })
}

// storesInBackground reports whether a retry writes to the process's own database, or flushes a batch, and tells nobody how that ended.
// It has no crowd, and nobody waits for it.
func (j *judge) storesInBackground(r *model.Retry) bool {
	fn := j.purposeOf(r).Func
	return len(fn.Results) == 0 && (r.Call.Protocol == known.SQL || r.Call.Protocol == assumed && known.Cleanup.In(ir.Base(fn.Name))) &&
		!slices.ContainsFunc(fn.Params, func(p ir.Param) bool { return p.Type == "net/http.ResponseWriter" })
}

// mayIgnoreFailure reports whether a loop does after a distant call's failure just what it does after a success.
// Then it may never hear of the failure.
func (j *judge) mayIgnoreFailure(r *model.Retry) bool {
	return j.helpersBetween(r.At, r.Call.At) > 1 && r.Resumes && !r.Requeues && !slices.ContainsFunc(r.Retried(), paced)
}
