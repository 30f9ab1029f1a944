package rules

import (
	"fmt"
	"slices"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/model"
)

// idempotencyStore reports a server that claims, keeps or replays idempotency keys wrongly.
func idempotencyStore(j *judge, run *model.Run) (verdicts []verdict) {
	ops := run.Stores
	has := func(kind model.StoreKind) bool {
		return slices.ContainsFunc(ops, func(op model.StoreOp) bool { return op.Kind == kind })
	}
	for i, op := range ops {
		var problem string
		var unlessCallerDoes bool
		switch {
		case !j.isOwn(op.At):
			continue
		case op.Kind == model.Write && op.Unique == model.No && !slices.ContainsFunc(ops, mayClaim) && slices.ContainsFunc(ops[:i], func(read model.StoreOp) bool {
			return read.Kind == model.Read && read.Store == op.Store && read.Slot == op.Slot
		}) && !claimedUnderLock(ops, op):
			problem = "claims an idempotency key by a read and then a write, so two requests with that key can both run; claim it with one atomic write"
		case op.Expires == model.No && !has(model.Expire) && !run.Incomplete:
			problem = "keeps idempotency keys with no expiry, so the store only grows; give each key a lifetime"
		case op.Kind == model.Read && op.Replayed && !run.Compared && !run.Incomplete && slices.ContainsFunc(ops, storesResult):
			problem = "replays the result stored under an idempotency key without comparing the payload; store a digest and reject a key that comes with another"
			unlessCallerDoes = true
		case j.strict && op.Kind != model.Read && op.Store == "memory":
			problem = "keeps idempotency keys only in memory, so a restart or another replica forgets them; use a durable store"
		case j.strict && op.Kind != model.Read && !op.Scoped:
			problem = "stores idempotency keys with no scope, so one user's key can match another's; add the user or the operation"
		default:
			continue
		}
		verdicts = append(verdicts, verdict{
			rule: finding.IdempotencyStore, flaw: op.At, at: op.At, innermost: true, assumed: unlessCallerDoes,
			message: fmt.Sprintf("%s %s", j.function(op.At), problem),
		})
	}
	return verdicts
}

// mayClaim reports whether an operation is atomic, or an insert that a unique index may make so.
func mayClaim(op model.StoreOp) bool {
	return op.Kind == model.Claim || op.Kind == model.Write && op.Unique == model.Unknown
}

func storesResult(op model.StoreOp) bool {
	return (op.Kind == model.Write || op.Kind == model.Claim) && !op.ExistenceOnly
}

// claimedUnderLock reports whether one hold of a lock covers a read of the entry and a write of it.
func claimedUnderLock(ops []model.StoreOp, of model.StoreOp) bool {
	return slices.ContainsFunc(ops, func(write model.StoreOp) bool {
		return write.Kind == model.Write && write.Slot == of.Slot && write.Lock != 0 &&
			slices.ContainsFunc(ops, func(read model.StoreOp) bool { return read.Kind == model.Read && read.Lock == write.Lock })
	})
}
