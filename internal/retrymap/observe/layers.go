package observe

import (
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
	"github.com/retrylint/retrylint/internal/retrymap"
)

// describeRetry returns the worst that a retry does under any fault.
func (o *observer) describeRetry(r *model.Retry) retrymap.Layer {
	l := retrymap.NewLayer(o.nameOf(r), retrymap.TierCode, Position(o, retriedAt(r)), retrymap.Times(0))
	if r.Library == model.ServiceConfig {
		l.Tier = retrymap.TierServiceConfig
	}
	l.RetriesOn, l.Waits, l.StopAfter = retriedFaults(r), retrymap.Lasting(0), retrymap.Lasting(0)
	outcomes := r.Retried()
	hasOwnPace := slices.ContainsFunc(outcomes, func(outcome *model.Outcome) bool { return !pacedByServer(outcome) })
	for _, outcome := range outcomes {
		l.Attempts, l.StopAfter = l.Attempts.Max(attemptsOf(r, outcome)), l.StopAfter.Max(stopOf(outcome))
		deaf := sleepsThroughContext(r, outcome)
		l.IgnoresContext = l.IgnoresContext || deaf && !stopsWithContext(r, outcome)
		if hasOwnPace && pacedByServer(outcome) {
			continue
		}
		l.Waits = l.Waits.Max(waitsOf(outcome, attemptsOf(r, outcome)))
		if deaf {
			l.UninterruptedWait = l.UninterruptedWait.Max(longestOf(outcome.Gaps))
		}
	}
	return l
}

// retriedAt returns the call that a loop repeats, since the loop itself has no line.
func retriedAt(r *model.Retry) *model.Place {
	for place := range r.Call.At.Outward() {
		if place.Frame.ID == r.At.Frame.ID {
			return place
		}
	}
	return r.At
}

func (o *observer) nameOf(r *model.Retry) string {
	if r.Library != "" {
		return r.Library
	}
	at, own := r.At, Own(o, r.At)
	if at == own {
		return "retry in " + ir.Short(at.Func.Name)
	}
	for at.Caller != nil && at.Caller != own && ir.PathOf(at.Caller.Func.Name) == ir.PathOf(at.Func.Name) {
		at = at.Caller // the library's entry point, not its inner workings
	}
	return ir.Short(at.Func.Name)
}

func attemptsOf(r *model.Retry, outcome *model.Outcome) retrymap.Count {
	switch {
	case outcome.Attempts > 0:
		return retrymap.Times(int64(outcome.Attempts))
	case outcome.Bounded || r.Brokered:
		return retrymap.Count{}
	}
	return retrymap.Endless
}

func stopOf(outcome *model.Outcome) retrymap.Duration {
	switch {
	case outcome.TimeLimit != nil:
		return longest(*outcome.TimeLimit)
	case outcome.Timed:
		return retrymap.Duration{}
	}
	return retrymap.Forever
}

func longest(a model.Amount) retrymap.Duration {
	if a.Max < float64(noCeiling) {
		return retrymap.Lasting(time.Duration(max(a.Max, 0)))
	}
	return retrymap.Duration{}
}

// noCeiling is the length from which a wait's ceiling is only a guard against overflow, and tells nothing.
const noCeiling = 365 * 24 * time.Hour

func longestOf(gaps []model.Amount) retrymap.Duration {
	most := retrymap.Lasting(0)
	for _, gap := range gaps {
		most = most.Max(longest(gap))
	}
	return most
}

func pacedByServer(outcome *model.Outcome) bool {
	return slices.ContainsFunc(outcome.Gaps, func(gap model.Amount) bool { return gap.FromServer && gap.Max >= math.MaxInt64 })
}

// waitsOf adds up the waits. The first gap is exact, and the longest of the others stands for each later one.
func waitsOf(outcome *model.Outcome, attempts retrymap.Count) retrymap.Duration {
	gaps := outcome.Gaps
	if n, ok := attempts.Value(); ok {
		waits := n - 1
		if outcome.WaitsLast {
			waits++
		}
		gaps, attempts = gaps[:max(1, min(waits, int64(len(gaps))))], retrymap.Times(waits-1)
	}
	return longest(gaps[0]).Add(longestOf(gaps[min(1, len(gaps)-1):]).Mul(attempts))
}

// sleepsThroughContext reports whether a retry has a wait that the end of the context does not cut short.
func sleepsThroughContext(r *model.Retry, outcome *model.Outcome) bool {
	return r.Library == "" && slices.ContainsFunc(outcome.Waits, func(w model.Wait) bool {
		return w.At.Entry != model.Spawned && len(w.Watches) == 0 && w.Amount.Max > 0 && !w.Amount.Opaque
	})
}

// stopsWithContext reports whether a retry gives up once the deadlines over its attempts have passed: because it
// does not retry the error that the call then returns, or because it looks at a context that has them all.
func stopsWithContext(r *model.Retry, outcome *model.Outcome) bool {
	if r.Under(model.Cancelled) != nil {
		return false
	}
	if r.Call.Context.CanEnd() && r.Under(model.TimedOut) == nil && r.Under(model.Failed) == nil {
		return true
	}
	again := outcome.Sends[1].Context.Timeouts()
	return slices.ContainsFunc(outcome.Watches, func(watched *model.Context) bool {
		return !slices.ContainsFunc(outcome.Sends[0].Context.Timeouts(), func(step *model.Context) bool {
			return slices.Contains(again, step) && !slices.Contains(watched.Timeouts(), step)
		})
	})
}

// retriedFaults names the kinds of failure that a retry repeats.
func retriedFaults(r *model.Retry) (names []string) {
	all := true
	for _, outcome := range r.Outcomes {
		name := faultName(outcome.Fault)
		switch {
		case outcome.Fault == model.Cancelled:
		case r.Under(outcome.Fault) == nil:
			all = false
		case !slices.Contains(names, name):
			names = append(names, name)
		}
	}
	if all {
		return []string{"any error"}
	}
	return names
}

func faultName(fault model.Fault) string {
	switch {
	case fault == model.Refused || fault == model.Dropped:
		return "network errors"
	case fault == model.TimedOut:
		return "timeouts"
	case fault >= http.StatusInternalServerError:
		return "5xx"
	}
	return fault.String()
}
