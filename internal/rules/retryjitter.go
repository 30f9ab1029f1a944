package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// retryJitter reports a retry whose wait is the same for every client.
func retryJitter(j *judge, r *model.Retry) *verdict {
	if pingsDatabase(r.Call) || slices.ContainsFunc(r.Outcomes, spreadInside) || maySpreadInside(r.Call) || j.storesInBackground(r) || watchesInBackground(r) || !meetsOutages(r) || consumes(r) || j.isOwn(r.At) && keepsTime(r) || (j.inOtherHelper(r) || !j.isOwn(r.At) && r.Call.Protocol == assumed) && !choosesWait(r) {
		return nil
	}
	for _, o := range r.Retried() {
		varies := func(w model.Wait) bool {
			return w.Amount.Random || w.Amount.FromServer || w.Amount.Opaque || w.Incidental && !w.Amount.Ticks
		}
		i := slices.IndexFunc(o.Waits, func(w model.Wait) bool { return w.Amount.Max > 0 })
		if i < 0 || !paced(o) || slices.ContainsFunc(o.Waits, varies) || mayHeedServer(r, o.Fault) || looksLocal(r, o) || o.Fault.Permanent() && r.AfterWrite || j.runsByHand() {
			continue
		}
		w := o.Waits[i]
		if !w.Amount.Truncated && j.waitsBlindly(r, o) || j.ownFrame(r.At).Func.Is(ir.MeansNoJitter) || w.Formula != nil && w.Formula.Is(ir.MeansNoJitter) {
			continue
		}
		problem := "a wait with no random part"
		if w.Amount.Truncated {
			problem = "a wait whose random part is rounded away"
		} else if d, ok := w.Amount.Exact(); ok && len(o.Waits) > i+1 && o.Waits[len(o.Waits)-1].Amount.ID == w.Amount.ID {
			problem = "a fixed " + d.String()
		}
		v := &verdict{
			rule: finding.RetryJitter, at: w.At, otherCauses: []any{j.formulaOf(r, w)},
			message: fmt.Sprintf("%s is retried after %s, so clients that fail together retry together; add jitter", j.operation(r.Call), problem),
		}
		if w.Formula != nil && !w.Formula.Is(ir.Closure) && (len(j.Callers(w.Formula)) > 1 || !samePackage(w.Formula, w.At.Func)) {
			v.message += " in " + ir.Short(w.Formula.Name) // a fix here would leave its other callers as they are
		} else if !w.Amount.Truncated {
			v.cure, v.cureAt = finding.CureJitter, w.Timer
		}
		return j.ofPolicy(r, v)
	}
	return nil
}

// formulaOf returns the helper that says how long a wait is, or nil. Jitter there serves every retry that uses it.
func (j *judge) formulaOf(r *model.Retry, w model.Wait) any {
	if w.Formula != nil {
		return w.Formula
	}
	if w.Timer != nil && j.isOwn(w.Timer) && w.Timer.Depth > r.At.Depth && !w.Timer.Func.Takes(ir.Duration) {
		return w.Timer.Func
	}
	return nil
}

// spreadInside reports whether each attempt holds another retry, such as an SDK's, whose random waits have spread the clients already.
func spreadInside(o *model.Outcome) bool {
	return slices.ContainsFunc(o.Inner, func(l model.Layer) bool {
		return slices.ContainsFunc(l.Outcome.Waits, func(w model.Wait) bool { return w.Amount.Random })
	})
}

// maySpreadInside reports whether a call is that of an SDK with random waits, whose settings are not visible.
func maySpreadInside(c *model.Call) bool {
	return c.UnseenRetries && c.Protocol == known.Cloud &&
		slices.ContainsFunc(known.SDKs, func(sdk *known.SDK) bool { return sdk.Name == c.Service && sdk.LongestWait > 0 })
}

// looksLocal reports whether a func that is only assumed to be remote is tried again sooner than a network recovers.
func looksLocal(r *model.Retry, o *model.Outcome) bool {
	return r.Call.Protocol == assumed && !slices.ContainsFunc(o.Waits, func(w model.Wait) bool { return w.Amount.Max >= shortSleep })
}

// meetsOutages reports whether a retry follows failures that many clients have at once.
// One that follows only some particular answer waits for a state or a lock, and no crowd comes with that.
func meetsOutages(r *model.Retry) bool {
	particular := r.Call.Protocol == assumed && r.Call.At.Instr.Op == ir.Invoke
	return slices.ContainsFunc(r.Retried(), func(o *model.Outcome) bool {
		return !o.Fault.Permanent() && (!o.Doubtful || o.Named || o.Fault == model.Failed && !particular)
	})
}

// waitsBlindly reports whether a loop tries again at a steady pace, whatever has failed, and shows no other sign
// that it expects an overloaded server. That is how code waits for something to come up.
// Links are different: all clients lose theirs at once.
func (j *judge) waitsBlindly(r *model.Retry, o *model.Outcome) bool {
	if !steady(o) || o.Classified || !j.isOwn(r.At) || r.Call.Protocol == known.Dial || r.Call.Stream {
		return false
	}
	return !o.Counted || j.helpersBetween(r.At, r.Call.At) > 1
}

func steady(o *model.Outcome) bool {
	return len(o.Waits) > 0 && o.Waits[0].Amount.ID == o.Waits[len(o.Waits)-1].Amount.ID
}

// keepsTime reports whether a loop counts nothing and checks at a steady rate, on a ticker or until the time is up, as a poll does.
func keepsTime(r *model.Retry) bool {
	return slices.ContainsFunc(r.Retried(), func(o *model.Outcome) bool {
		return !o.Counted && len(o.Waits) > 0 && (o.Waits[0].Amount.Ticks || o.Timed && steady(o))
	})
}

// watchesInBackground reports whether a goroutine calls a func, for as long as it takes, until it succeeds, as a health check does.
func watchesInBackground(r *model.Retry) bool {
	return r.Call.Protocol == assumed && inGoroutine(r.At) && slices.ContainsFunc(r.Retried(), (*model.Outcome).Endless)
}

// pingsDatabase reports whether a call is the one by which a process waits for its database as it starts.
func pingsDatabase(c *model.Call) bool {
	return (c.Protocol == known.SQL || c.Protocol == known.Redis) && strings.HasPrefix(c.Method, "Ping")
}
