package rules

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// retryAfter reports a retry that singles out 429 or 503 and does not wait as the server asks.
func retryAfter(j *judge, r *model.Retry) *verdict {
	var faults []model.Fault
	for _, fault := range []model.Fault{http.StatusTooManyRequests, http.StatusServiceUnavailable} {
		o := r.Under(fault)
		if o == nil || !o.Named || len(o.Inner) > 0 {
			continue
		}
		if mayHeedServer(r, fault) {
			return nil
		}
		faults = append(faults, fault)
	}
	// A dependency's client may keep the headers to itself.
	hidden := j.madeByLibrary(r.Call) && !j.isOwn(r.Call.At) && r.Library == "" && !known.IsRetryLibrary(ir.PathOf(r.Call.At.Func.Name))
	if len(faults) == 0 || hidden || j.runsByHand() || j.inOtherHelper(r) && readsResponses(j.Package(j.nearestOwn(r.At).Func.Name)) {
		return nil
	}
	return j.ofPolicy(r, &verdict{
		rule: finding.RetryAfter, cause: r.At,
		message: fmt.Sprintf("%s is retried after %s without regard to Retry-After; wait at least as long as that header says", j.operation(r.Call), listFaults(faults)),
	})
}

// readsResponses reports whether a helper's package is handed responses, so that reading the header is its job.
func readsResponses(pkg *ir.Package) bool {
	return slices.ContainsFunc(pkg.Functions, func(fn *ir.Function) bool {
		return slices.ContainsFunc(fn.Params, func(p ir.Param) bool { return p.Type == "*net/http.Response" })
	})
}
