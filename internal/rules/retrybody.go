package rules

import (
	"fmt"
	"net/http"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/model"
)

// retryBody reports a retry that sends a body which the first attempt has consumed.
func retryBody(j *judge, r *model.Retry) *verdict {
	for _, o := range r.Retried() {
		second := o.Sends[1]
		if second.Spent == model.Yes && o.Fault != model.Refused && second.Method != http.MethodGet && second.Method != http.MethodHead {
			return &verdict{
				rule: finding.RetryBody, assumed: !second.HasBody, ofCaller: r.Library != "" && j.builds(second),
				message: fmt.Sprintf("%s is retried with a body that the first attempt has consumed; rebuild or rewind the body for each attempt", j.operation(r.Call)),
			}
		}
	}
	return nil
}
