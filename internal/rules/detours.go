package rules

import (
	"slices"

	"github.com/retrylint/retrylint/internal/model"
)

// This file measures how sure a chain of calls is. A helper that only sometimes makes a call is often a cache,
// a lazy start or one mode of several, and which of those a caller gets is rarely visible.

// detours counts the user's functions on a chain, below a depth, that can succeed without following it.
func (j *judge) detours(p *model.Place, below int) (count int) {
	for place := range p.Outward() {
		if place.Depth > below && j.isOwn(place) && place.Func.CanSkip(place.Instr) {
			count++
		}
	}
	return count
}

// mayNotHappen reports whether another package, once called, may well do without a remote call, or makes it in the background.
func (j *judge) mayNotHappen(c *model.Call) bool {
	entry := j.inHome(c.At)
	return entry != nil && entry != c.At && (j.detours(c.At, entry.Depth) > 1 || c.Protocol.RPC() && !waitsFor(entry, c.At))
}

// isSideCall reports whether a loop only sometimes makes a call, such as a token refresh, on the way to the one that it is there to retry.
func (j *judge) isSideCall(run *model.Run, r *model.Retry) bool {
	return slices.ContainsFunc(run.Retries, func(other *model.Retry) bool {
		return other.At.ID == r.At.ID && other.Call.Protocol != assumed && j.detours(other.Call.At, r.At.Depth) < j.detours(r.Call.At, r.At.Depth)
	})
}

// waitsFor reports whether a place lasts until one further in is over, and has not merely started it.
func waitsFor(outer, inner *model.Place) bool {
	for place := range inner.Waited() {
		if place.Frame.ID == outer.Frame.ID {
			return true
		}
	}
	return false
}
