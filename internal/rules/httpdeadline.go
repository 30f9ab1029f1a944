package rules

import (
	"slices"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// httpDeadline reports an HTTP call with neither a client timeout nor a context deadline.
func httpDeadline(j *judge, run *model.Run) (verdicts []verdict) {
	for _, c := range run.Calls {
		if j.shouldEnd(run, c) && !j.triesOwnMachine(c) {
			verdicts = j.unlimited(verdicts, finding.HTTPDeadline, c, "set a Timeout on the client or a deadline on the context")
		}
	}
	return verdicts
}

// shouldEnd reports whether a call is an HTTP request that is expected to finish soon.
func (j *judge) shouldEnd(run *model.Run, c *model.Call) bool {
	return (c.Protocol == known.HTTP || c.OverHTTP) && !streams(c) && !relays(c) && !j.meantToWait(c) && !isFallback(run, c)
}

// isFallback reports whether the function makes the same request on a client that it may have been given.
func isFallback(run *model.Run, c *model.Call) bool {
	return slices.ContainsFunc(run.Calls, func(other *model.Call) bool {
		return other.At.Frame == c.At.Frame && other.At.Instr != c.At.Instr && other.Target == c.Target && c.Limit == model.No && other.Limit == model.Unknown
	})
}
