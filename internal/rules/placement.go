package rules

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// This file turns verdicts into findings: one for each cause, where it is cured.

// settle returns the verdict of the innermost function that shows the mistake by itself, if that is to be reported here.
func (j *judge) settle(root *ir.Function, v verdict) (verdict, bool) {
	if v.assumed && !root.Is(ir.Exported|ir.Closure) && (len(j.Callers(root)) > 0 || v.rule != finding.IdempotencyKey && root.Takes(ir.Func)) {
		return v, false // the callers show what the parameter is
	}
	chain := v.flaw.Inward()
	for i, place := range slices.Backward(chain) {
		if place.Func == root || place.Func.Is(ir.Closure) && !place.Func.Is(ir.Standalone) {
			continue
		}
		for _, inner := range j.verdictsOf(place.Func) {
			if inner.rule == v.rule && sameInstructions(inner.flaw.Inward(), chain[i:]) &&
				(j.isHome(place) || !inner.assumed || place.Func.Is(ir.Exported)) {
				return inner, j.isHome(place) && !place.Func.Is(ir.Generated)
			}
		}
	}
	return v, true
}

func sameInstructions(a, b []*model.Place) bool {
	return slices.EqualFunc(a, b, func(x, y *model.Place) bool { return x.Instr == y.Instr })
}

type placedVerdict struct {
	verdict
	pos token.Pos
}

func (j *judge) place(v verdict) placedVerdict {
	if v.exactly.IsValid() {
		return placedVerdict{v, v.exactly}
	}
	at := j.inHome(v.at)
	if !v.innermost {
		at = cmp.Or(inFunction(v.at, v.at.Inward()[0].Func), at)
	}
	if at == nil || !j.isHome(at) {
		return placedVerdict{verdict: v}
	}
	return placedVerdict{v, at.Instr.Pos()}
}

// findings keeps one verdict of a rule for each position and each cause.
func (j *judge) findings(placed []placedVerdict) (found []finding.Finding) {
	type key struct {
		rule string
		of   any
	}
	seen := map[key]bool{}
	for _, v := range placed {
		// Passing the caller's context on is the cure for a missing deadline too.
		if v.rule == finding.DeadlineReset && v.pos.IsValid() && v.cause != nil {
			seen[key{finding.HTTPDeadline, v.cause}], seen[key{finding.GRPCDeadline, v.cause}] = true, true
		}
	}
	for _, v := range placed {
		causes := append([]any{v.pos, v.cause}, v.otherCauses...)
		if !v.pos.IsValid() || slices.ContainsFunc(causes, func(cause any) bool { return cause != nil && seen[key{v.rule, cause}] }) {
			continue
		}
		for _, cause := range causes {
			seen[key{v.rule, cause}] = true
		}
		found = append(found, j.finding(v))
	}
	return found
}

func (j *judge) finding(v placedVerdict) finding.Finding {
	f := finding.Finding{Rule: v.rule, Pos: v.pos, Message: v.message}
	for _, s := range v.steps {
		at := j.inHome(s.at)
		if at != nil && at.Instr.Pos() != v.pos && !slices.ContainsFunc(f.Steps, func(have finding.Step) bool { return have.Pos == at.Instr.Pos() }) {
			f.Steps = append(f.Steps, finding.Step{Pos: at.Instr.Pos(), Message: s.message})
		}
	}
	if v.cureAt != nil && j.isHome(v.cureAt) {
		f.Cure = finding.Cure{Kind: v.cure, Pos: v.cureAt.Instr.Pos()}
	}
	return f
}
