package sim

import (
	"slices"

	"github.com/retrylint/retrylint/internal/model"
)

// This file records the retries that a probe meets inside its own.

// innerLoop is what a probe had seen when a loop inside the probed one began.
type innerLoop struct {
	*probe
	sends, waits int
	before       model.Outcome
}

func (p *probe) enterLoop() innerLoop {
	if p == nil {
		return innerLoop{}
	}
	return innerLoop{p, p.sends, len(p.out.Waits), *p.out}
}

func (i innerLoop) sentSince() bool { return i.probe != nil && i.probe.sends > i.sends }

// leaveInnerLoop records a retry inside the probed one as a layer, and sets its waits aside.
func (m *machine) leaveInnerLoop(loop *activation, inner innerLoop) {
	p := m.probe
	if inner.sentSince() && (loop.library != nil || loop.frame.code.pkg.Dependency) {
		// A library looks at the status for its own retry, and the code around it is none the wiser.
		p.out.SawStatus, p.out.Named = inner.before.SawStatus, inner.before.Named
	}
	retry := m.retries[mix(loop.id, p.site.At.ID)]
	if retry == nil || p.sends-inner.sends < 2 {
		return
	}
	p.out.Waits = p.out.Waits[:inner.waits]
	counted := slices.ContainsFunc(p.out.Inner, func(l model.Layer) bool { return l.Retry == retry })
	if outcome := retry.Under(p.out.Fault); outcome != nil && p.pass == 1 && !counted {
		p.out.Inner = append(p.out.Inner, model.Layer{Retry: retry, Outcome: outcome})
	}
}

// noteInline records a second call written inline as a retry of two attempts.
func (p *probe) noteInline(second *model.Call) {
	if p.pass > 1 || slices.ContainsFunc(p.out.Inner, func(l model.Layer) bool { return l.Outcome.Sends[1].At.ID == second.At.ID }) {
		return
	}
	at := second.At
	for at.Caller != nil && !p.site.At.Within(at.Frame) {
		at = at.Caller
	}
	for first := range p.site.At.Outward() {
		if first.Frame.ID == at.Frame.ID && first.Instr.Name != at.Instr.Name {
			return // another operation that happens to send the same request
		}
	}
	outcome := &model.Outcome{Fault: p.out.Fault, Sends: []*model.Call{p.site, second}, Attempts: 2, Bounded: true}
	retry := &model.Retry{At: at, Call: p.site, Outcomes: []*model.Outcome{outcome}}
	p.out.Inner = append(p.out.Inner, model.Layer{Retry: retry, Outcome: outcome})
}
