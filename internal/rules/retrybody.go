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
		if second.Spent == model.Yes && o.Fault != model.Refused && second.Method != http.MethodGet && second.Method != http.MethodHead &&
			(second.Method != "" || !choosesByMethod(r.At.Func)) {
			return &verdict{
				rule: finding.RetryBody, assumed: !second.HasBody, ofCaller: r.Library != "" && j.builds(second),
				message: fmt.Sprintf("%s is retried with a body that the first attempt has consumed; rebuild or rewind the body for each attempt", j.operation(r.Call)),
			}
		}
	}
	return nil
}

// choosesByMethod reports whether a function tests the method of the request that it is given, and so may retry only those without a body.
func choosesByMethod(fn *ir.Function) bool {
	return fn.Has(func(in *ir.Instr) bool {
		tests := in.Class == ir.Bool && (in.Op == ir.Binary || in.Op == ir.Call || in.Op == ir.Lookup)
		return tests && slices.ContainsFunc(in.Args, func(op ir.Operand) bool {
			name, isField := fn.LoadedFrom(op)
			return isField && ir.Base(name) == "Method"
		})
	})
}
