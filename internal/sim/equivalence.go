package sim

import (
	"go/token"
	"math"
	"slices"

	"github.com/retrylint/retrylint/internal/model"
)

// This file spares a probe where the code cannot tell its fault from one that has been probed.

// look is a comparison of the status with a constant.
type look struct {
	op   token.Token
	with float64
	// divided is set if the status was first divided by 100.
	divided bool
}

func (l look) holds(fault model.Fault) bool {
	status := float64(fault.GRPCCode())
	if fault.IsStatus() {
		status = float64(fault)
	}
	if l.divided {
		status = math.Floor(status / 100)
	}
	switch l.op {
	case token.EQL, token.NEQ:
		return status == l.with
	case token.LSS, token.GEQ:
		return status < l.with
	}
	return status <= l.with
}

// standFor reports whether the probes of one fault have made no test that another would answer differently.
func standFor(probes []*probe, fault model.Fault) bool {
	return !slices.ContainsFunc(probes, func(p *probe) bool {
		return p.opaqueLook || p.out.Fault.IsStatus() != fault.IsStatus() || len(p.out.Inner) > 0 ||
			slices.ContainsFunc(p.looks, func(l look) bool { return l.holds(p.out.Fault) != l.holds(fault) })
	})
}

func (p *probe) outcomeAs(fault model.Fault) *model.Outcome {
	outcome := *p.out
	outcome.Fault = fault
	return &outcome
}

// lookedAt records a test of the status, or any other of the failure if the test is nil.
func (p *probe) lookedAt(test *look) {
	switch {
	case !p.failing():
	case test == nil:
		p.opaqueLook = true
	case !slices.Contains(p.looks, *test):
		p.looks = append(p.looks, *test)
	}
}
