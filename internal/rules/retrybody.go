package rules

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// retryBody reports a retry that sends a body which the first attempt has consumed.
func retryBody(j *judge, r *model.Retry) *verdict {
	for _, o := range r.Retried() {
		second := o.Sends[1]
		if second.Spent == model.Yes && o.Fault != model.Refused && second.Method != http.MethodGet && second.Method != http.MethodHead && (second.HasBody || !j.vetsBody(r.At.Func)) {
			return &verdict{
				rule: finding.RetryBody, assumed: !second.HasBody, ofCaller: r.Library != "" && j.builds(second),
				message: fmt.Sprintf("%s is retried with a body that the first attempt has consumed; rebuild or rewind the body for each attempt", j.operation(r.Call)),
			}
		}
	}
	return nil
}

// vetsBody reports whether a function asks a helper that looks at a request's body whether to go on.
func (j *judge) vetsBody(fn *ir.Function) (vets bool) {
	fn.References(func(name string) {
		if helper := j.home.Function(name); helper != nil && slices.Equal(helper.Results, []ir.Class{ir.Bool}) {
			vets = vets || helper.Has(func(in *ir.Instr) bool { return in.Type == "net/http.Request" && in.Name == "Body" })
		}
	})
	return vets
}
