package rules

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/contract"
	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// This file decides who answers for a promise. What a function cannot prove because it is given something
// becomes the debt of those who give it: its callers, or whoever builds its receiver.

// promise is one part of a contract, as the run of some function shows it.
type promise struct {
	owner      *ir.Function
	part, text string
	// route leads from the function that was run to the call of the owner, or to where its receiver is built.
	route []*model.Place
	// breach is nil if the promise is kept.
	breach *breach
	debtor debtor
}

// debtor is who has to prove what a function has left open.
type debtor uint8

const (
	nobody debtor = iota
	callers
	builders
)

// retryContract reports the promises that a function breaks, or that neither it nor anyone else can prove.
func retryContract(j *judge, run *model.Run) (verdicts []verdict) {
	if !run.Func.Is(ir.Promises) || ir.PathOf(run.Func.Name) != j.home.Path {
		return nil
	}
	for _, p := range j.promisesIn(run) {
		if p.breach == nil || p.debtor != nobody {
			continue
		}
		at, wired := p.breach.at, ""
		if len(p.route) > 0 {
			at, wired = p.route[len(p.route)-1], " as it is wired here"
		}
		failure := "is broken"
		if p.breach.doubt {
			failure = "cannot be proved"
		}
		verdicts = addBreach(verdicts, run.Func, positionIn(at, run.Func), p.breach.steps,
			fmt.Sprintf("the contract %s of %s %s%s: %s", p.text, ir.Base(p.owner.Name), failure, wired, p.breach.why))
	}
	return j.unpaidDebts(run, verdicts)
}

func positionIn(at *model.Place, fn *ir.Function) token.Pos {
	if place := inFunction(at, fn); place != nil {
		return place.Instr.Pos()
	}
	return fn.Pos()
}

// addBreach joins the messages for one position, which can have only one finding of a rule.
func addBreach(verdicts []verdict, fn *ir.Function, pos token.Pos, steps []step, message string) []verdict {
	i := slices.IndexFunc(verdicts, func(v verdict) bool { return v.exactly == pos })
	if i < 0 {
		flaw := &model.Place{Frame: &model.Frame{Func: fn}}
		return append(verdicts, verdict{rule: finding.RetryContract, message: message, flaw: flaw, exactly: pos, steps: steps})
	}
	if !strings.Contains(verdicts[i].message, message) {
		verdicts[i].message += "; " + message
		verdicts[i].steps = append(verdicts[i].steps, steps...)
	}
	return verdicts
}

func (j *judge) promisesOf(fn *ir.Function) []promise {
	promises, ok := j.promises[fn]
	if ok || !fn.Is(ir.Promises) || fn.Is(ir.Closure) {
		return promises
	}
	return j.promisesIn(j.Run(fn))
}

// promisesIn returns the promises that a run has to answer for.
func (j *judge) promisesIn(run *model.Run) (promises []promise) {
	fn := run.Func
	j.promises[fn] = nil // for recursion
	for _, frame := range run.Promised {
		for _, p := range j.check(run, frame, frame.Caller) {
			switch {
			case frame.Caller == nil:
				p.debtor = j.firstDebtor(p)
			case j.original(p).debtor != callers || j.settledWithin(p):
				continue
			case j.passesOn(fn, p.breach):
				p.debtor = callers
			}
			promises = append(promises, p)
		}
	}
	j.promises[fn] = promises
	for _, wiring := range run.Wirings {
		for _, p := range j.check(wiring.Run, wiring.Run.Promised[0], wiring.At) {
			// What the method proves of the objects that it knows, another object may still break.
			if own := j.original(p); (own.debtor == builders || own.breach == nil) && !j.settledWithin(p) {
				if j.passesOn(fn, p.breach) {
					p.debtor = callers
				}
				promises = append(promises, p)
			}
		}
	}
	j.promises[fn] = promises
	return promises
}

// check returns the promises of a frame's function.
func (j *judge) check(run *model.Run, frame *model.Frame, via *model.Place) (promises []promise) {
	terms, _ := contract.Parse(frame.Func.Contract) // a malformed one promises nothing, and is reported as such
	parts, breaches := terms.Parts(), j.breaches(run, frame, terms)
	for _, part := range slices.Sorted(maps.Keys(parts)) {
		promises = append(promises, promise{owner: frame.Func, part: part, text: parts[part], route: via.Inward(), breach: worst(breaches[part])})
	}
	return promises
}

// original returns a promise as its owner's run shows it.
func (j *judge) original(p promise) promise {
	for _, own := range j.promisesOf(p.owner) {
		if own.part == p.part && len(own.route) == 0 {
			return own
		}
	}
	return promise{}
}

// settledWithin reports whether a function on the route has kept the promise by itself, or is reported for it.
func (j *judge) settledWithin(p promise) bool {
	for i := 1; i < len(p.route); i++ {
		if slices.ContainsFunc(j.promisesOf(p.route[i].Func), func(inner promise) bool {
			return inner.owner == p.owner && inner.part == p.part && inner.debtor == nobody && sameInstructions(inner.route, p.route[i:])
		}) {
			return true
		}
	}
	return false
}

// firstDebtor returns who can prove what a promise's owner cannot.
func (j *judge) firstDebtor(p promise) debtor {
	fn := p.owner
	switch {
	case p.breach == nil || p.breach.needs == nil:
		return nobody
	case fn.Is(ir.Method) && !slices.ContainsFunc(fn.Params[1:], p.breach.needs):
		receiver, pkg := strings.TrimPrefix(fn.Params[0].Type, "*"), j.Package(fn.Name)
		isStruct := pkg.Type(receiver) != nil && len(pkg.Type(receiver).Fields) > 0
		if pkg.WritersOf(receiver) != nil || isStruct && ir.IsExported(receiver) && !pkg.IsCommand() {
			return builders
		}
	case j.passesOn(fn, p.breach):
		return callers
	}
	return nobody
}

// passesOn reports whether a function has, or may have, callers whose arguments can remove a doubt.
func (j *judge) passesOn(fn *ir.Function, b *breach) bool {
	if b == nil || b.needs == nil {
		return false
	}
	return slices.ContainsFunc(fn.Params, func(p ir.Param) bool { return b.needs(p) || holdsSettings(p) }) &&
		(len(j.Callers(fn)) > 0 || fn.Is(ir.Exported) && !j.Package(fn.Name).IsCommand())
}

func holdsSettings(p ir.Param) bool {
	return (p.Class == ir.Struct || p.Class == ir.Pointer || p.Class == ir.Slice) && p.Type != "*net/http.Request" && p.Type != "[]byte" && p.Type != "[]string"
}

// unpaidDebts reports the functions with a debt that a function uses in a way that its run does not show, as a func value say.
func (j *judge) unpaidDebts(run *model.Run, verdicts []verdict) []verdict {
	fn := run.Func
	for _, user := range j.home.Functions {
		if ir.Enclosing(user.Name) != fn.Name {
			continue
		}
		user.References(func(name string) {
			var used *ir.Function
			if pkg := j.Package(name); pkg != nil {
				used = pkg.Function(name)
			}
			if used == nil || used == fn {
				return
			}
			for _, debt := range j.promisesOf(used) {
				if debt.debtor == callers && !reaches(run, used, debt.owner) {
					verdicts = addBreach(verdicts, fn, cmp.Or(fn.Pos(), used.Pos()), nil, fmt.Sprintf(
						"the contract %s of %s cannot be proved: it depends on what %s is given, and %s does not show that",
						debt.text, ir.Base(debt.owner.Name), ir.Base(name), ir.Base(fn.Name)))
				}
			}
		})
	}
	return verdicts
}

// reaches reports whether a run has come to a contract's owner, or built its receiver, by way of a function.
func reaches(run *model.Run, through, owner *ir.Function) bool {
	passes := func(p *model.Place) bool {
		return slices.ContainsFunc(p.Inward(), func(step *model.Place) bool { return step.Func == through })
	}
	return slices.ContainsFunc(run.Promised, func(f *model.Frame) bool { return f.Func == owner && (owner == through || passes(f.Caller)) }) ||
		slices.ContainsFunc(run.Wirings, func(w model.Wiring) bool { return w.Run.Func == owner && passes(w.At) })
}
