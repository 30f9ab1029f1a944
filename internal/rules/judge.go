// Package rules judges the model. Each rule is one file; this one decides where a mistake is reported.
package rules

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
	"github.com/retrylint/retrylint/internal/settings"
)

// Program runs functions and answers questions about their packages.
type Program interface {
	Run(fn *ir.Function) *model.Run
	Callers(fn *ir.Function) []*ir.Function
	Package(name string) *ir.Package
	EmbedsDatabase() bool
}

// verdict is a mistake as one run shows it.
type verdict struct {
	rule, message string
	// flaw is the loop or call that is at fault. A function further in that shows the same flaw by itself settles it.
	flaw *model.Place
	// at is the chain of calls on which the finding goes: in the function that was run or, if innermost, as far in
	// as the package reaches.
	at        *model.Place
	innermost bool
	// exactly overrides both.
	exactly token.Pos
	// cause is equal for verdicts that one change cures.
	cause any
	// assumed is set if the verdict rests on what a parameter is taken to be.
	assumed bool
	// ofCaller is set if the cure for a retry lies in the call that goes through it.
	ofCaller bool
	// sharedCause is a second cause.
	sharedCause any
	steps       []step
	cure        finding.CureKind
	cureAt      *model.Place
}

type step struct {
	at      *model.Place
	message string
}

// A rule judges a whole run, or one retry in it.
var (
	runRules = []func(*judge, *model.Run) []verdict{
		deadlineReset, deadlineExpired, httpDeadline, grpcDeadline, timeoutUnit, sharedKey, idempotencyStore, retryContract,
	}
	retryRules = []func(*judge, *model.Retry) *verdict{
		retryCap, retryBackoff, retryJitter, retryCancel, retryPermanent, retryAfter, retryBody, retryBudget, retryStorm, idempotencyKey,
	}
)

type judge struct {
	Program
	home     *ir.Package
	strict   bool
	verdicts map[*ir.Function][]verdict
	promises map[*ir.Function][]promise
}

// Judge returns the findings of a package.
func Judge(home *ir.Package, program Program, set settings.Settings) []finding.Finding {
	j := &judge{Program: program, home: home, strict: set.Strict, verdicts: map[*ir.Function][]verdict{}, promises: map[*ir.Function][]promise{}}
	var placed []placedVerdict
	// Tests come last, so that they change nothing about the other files.
	for _, tests := range []bool{false, true} {
		for _, fn := range home.Functions {
			if fn.Is(ir.InTest) == tests && (!tests || set.Tests) && worthRunning(fn) {
				for _, v := range j.verdictsOf(fn) {
					if v, ok := j.settle(fn, v); ok {
						placed = append(placed, j.place(v))
					}
				}
			}
		}
	}
	return j.findings(placed)
}

func worthRunning(fn *ir.Function) bool {
	return (!fn.Is(ir.Closure) || fn.InVariable()) && !fn.Is(ir.Generated) && (fn.Is(ir.Sends | ir.Modeled | ir.MayRetry | ir.ReadsKey | ir.Promises))
}

func (j *judge) verdictsOf(fn *ir.Function) []verdict {
	verdicts, ok := j.verdicts[fn]
	if ok {
		return verdicts
	}
	run := j.Run(fn)
	for _, rule := range runRules {
		verdicts = append(verdicts, rule(j, run)...)
	}
	for _, retry := range run.Retries {
		if !j.polls(retry) && !j.seenFurtherIn(retry) {
			verdicts = append(verdicts, j.ofRetry(retry)...)
		}
	}
	j.verdicts[fn] = verdicts
	return verdicts
}

func (j *judge) ofRetry(r *model.Retry) (verdicts []verdict) {
	controls := j.controls(r)
	for _, rule := range retryRules {
		v := rule(j, r)
		if v == nil || r.Periodic && v.rule != finding.RetryBackoff || !controls && !v.ofCaller {
			continue
		}
		v.flaw, v.at = r.At, cmp.Or(v.at, r.Call.At)
		v.assumed = v.assumed || r.Call.Protocol == assumed
		switch {
		case r.Library != "" || v.ofCaller:
		case r.At.Instr.Op == ir.Call:
			v.cause = r.Call.At.Instr // each function of a cycle shows the same recursion
		case j.isHome(r.At) && !takesPolicy(r.At.Func, v.rule):
			// Whichever caller has shown the flaw, it is cured in the loop.
			v.cause, v.at, v.innermost = r.At.Instr, cmp.Or(inFunction(v.at, r.At.Func), v.at), true
		}
		verdicts = append(verdicts, *v)
	}
	return verdicts
}

// takesPolicy reports whether a function's callers choose what it retries, or how.
func takesPolicy(fn *ir.Function, rule string) bool {
	return slices.ContainsFunc(fn.Params, func(p ir.Param) bool {
		return p.Class == ir.Func || p.Class == ir.Duration || p.Class == ir.Context && rule == finding.RetryCap
	})
}

// settle returns the verdict of the innermost function that shows the mistake by itself, if that is to be reported here.
func (j *judge) settle(root *ir.Function, v verdict) (verdict, bool) {
	if v.assumed && !root.Is(ir.Exported|ir.Closure) && len(j.Callers(root)) > 0 {
		return v, false // the callers show what the parameter is
	}
	chain := v.flaw.Inward()
	for i, place := range slices.Backward(chain) {
		if place.Func == root || place.Func.Is(ir.Closure) && !place.Func.InVariable() {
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

func (j *judge) isHome(p *model.Place) bool { return ir.PathOf(p.Func.Name) == j.home.Path }

// isOwn reports whether a place is in the user's code, and not in a dependency.
func (j *judge) isOwn(p *model.Place) bool {
	pkg := j.Package(p.Func.Name)
	return pkg != nil && !pkg.Dependency
}

// inHome returns the innermost place of a chain that is in the package's own hand-written code, or nil.
func (j *judge) inHome(p *model.Place) *model.Place {
	for place := range p.Outward() {
		if j.isHome(place) && !place.Func.Is(ir.Generated) && place.Instr.Pos().IsValid() {
			return place
		}
	}
	return nil
}

// inFunction returns the innermost place of a chain that is in a declared function or one of its closures.
func inFunction(p *model.Place, fn *ir.Function) *model.Place {
	for place := range p.Outward() {
		if ir.Enclosing(place.Func.Name) == ir.Enclosing(fn.Name) && place.Instr.Pos().IsValid() {
			return place
		}
	}
	return nil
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
		if !v.pos.IsValid() || seen[key{v.rule, v.pos}] || v.cause != nil && seen[key{v.rule, v.cause}] ||
			v.sharedCause != nil && seen[key{v.rule, v.sharedCause}] {
			continue
		}
		seen[key{v.rule, v.pos}], seen[key{v.rule, v.cause}], seen[key{v.rule, v.sharedCause}] = true, true, true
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
