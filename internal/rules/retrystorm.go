package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/model"
)

// retryStorm reports a retry around something that already retries the same failure.
func retryStorm(j *judge, r *model.Retry) *verdict {
	var worst []model.Layer
	for _, o := range r.Retried() {
		if o.Fault.Permanent() || o.Endless() && !r.Requeues || r.Always(o.Fault) == nil || r.Brokered || r.Resumes && !r.Requeues {
			continue
		}
		layers := []model.Layer{{Retry: r, Outcome: o}}
		for _, inner := range slices.Backward(o.Inner) {
			if inner.Retry.Always(o.Fault) != nil && !inner.Outcome.Optional && !j.polls(inner.Retry) && !inner.Retry.Resumes && waitsFor(r.At, inner.Retry.At) {
				layers = append(layers, inner)
			}
		}
		if len(layers) > max(1, len(worst)) {
			worst = layers
		}
	}
	if worst == nil {
		return nil
	}
	v := &verdict{rule: finding.RetryStorm, cause: r.At, ofCaller: slices.ContainsFunc(worst[1:], func(l model.Layer) bool { return l.Retry.Policy != nil && j.controls(l.Retry) })}
	var names, counts []string
	product := 1
	for _, layer := range worst {
		count := fmt.Sprint(layer.Outcome.Attempts)
		if product *= layer.Outcome.Attempts; layer.Outcome.Attempts == 0 {
			count = "n"
		}
		names, counts = append(names, j.layer(layer.Retry)), append(counts, count)
		v.steps = append(v.steps, step{layer.Retry.At, fmt.Sprintf("%s tries %s", j.layer(layer.Retry), times(layer.Outcome))})
	}
	total, cure := "", "retry in one layer only"
	if product > 0 {
		total = fmt.Sprintf(" = %d", product)
	}
	if innermost := worst[len(worst)-1].Retry; innermost.Cure != "" {
		cure += ", for example " + innermost.Cure
	}
	v.message = fmt.Sprintf("%s is retried by %s: %s%s requests; %s",
		j.operation(r.Call), strings.Join(names, " and again by "), strings.Join(counts, " x "), total, cure)
	return v
}
