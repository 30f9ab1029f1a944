package sim

import (
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// This file merges the returns of a function.

// mergeReturns goes on from all the returns of a frame, and returns the result.
func (m *machine) mergeReturns(f *frame) *value {
	returns := m.plausibleReturns(f)
	if len(returns) == 0 {
		return nil
	}
	if len(returns) == 1 {
		m.resume(returns[0].state)
		return returns[0].result
	}
	result := &cell{role: register}
	var end *state
	// sawDone holds, for false and for true, whether the returns that may give that answer have seen a context end.
	var sawDone [2]*value
	for _, r := range slices.Backward(returns) {
		m.resume(r.state)
		for truth := range sawDone {
			if r.result.class == ir.Bool && !r.result.is(float64(1-truth)) {
				sawDone[truth] = join(sawDone[truth], m.sawDone.val, reason{})
			}
		}
		m.set(result, r.result)
		end = m.merge(end, m.at)
	}
	m.resume(end)
	if sawDone[0] == nil || sawDone[1] == nil || m.sawDone.val.settled() {
		return result.val
	}
	answer := result.val.copy()
	answer.extra = consequence(func(m *machine, truth float64) { m.set(m.sawDone, sawDone[int(truth)]) })
	return answer
}

// errorOf returns the error among a call's results, or nil if there is none.
func errorOf(result *value) *value {
	if result.kind == tuple && len(result.parts) > 0 {
		result = result.parts[len(result.parts)-1]
	}
	if result.class != ir.Error {
		return nil
	}
	return result
}

func failed(result *value) bool {
	err := errorOf(result)
	return err != nil && err.isNil() == model.No
}

// plausibleReturns sets aside the returns that only report a local error. What they return beside it means nothing,
// and a probe assumes that the probed call is all that fails.
func (m *machine) plausibleReturns(f *frame) []ending {
	returns := f.returns
	if len(returns) < 2 {
		return returns
	}
	if m.probe != nil {
		return m.probe.plausible(f, returns)
	}
	succeeded := slices.DeleteFunc(slices.Clone(returns), func(r ending) bool { return failed(r.result) })
	if len(succeeded) == 0 || len(succeeded) == len(returns) {
		return returns
	}
	if first := &succeeded[0]; f.parent != nil {
		first.result = m.orFailure(first.result, returns)
	}
	return succeeded
}

// orFailure returns the results of a success with an error, and flags, that may be those of any other return.
func (m *machine) orFailure(result *value, returns []ending) *value {
	err := opaque(ir.Error, m.tick(), lost)
	if result.kind != tuple {
		return err
	}
	parts := slices.Clone(result.parts)
	parts[len(parts)-1] = err
	for i, part := range parts {
		for _, r := range returns {
			if part.class == ir.Bool && len(r.result.parts) == len(parts) {
				parts[i] = join(parts[i], r.result.parts[i], reason{id: err.id})
			}
		}
	}
	return tupleOf(parts...)
}
