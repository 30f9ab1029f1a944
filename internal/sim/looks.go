package sim

import (
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
)

// This file records how the code under a probe looks at the failure.

func (p *probe) classified() { p.classifiedBy(true) }

// classifiedBy records a test of the error, which may or may not tell one kind of network failure from another.
func (p *probe) classifiedBy(tellsApart bool) {
	if p.failing() {
		p.out.Classified, p.opaqueLook = true, p.opaqueLook || tellsApart
	}
}

// named records that the code singles out the present fault.
func (p *probe) named(is bool) {
	if is && p.failing() {
		p.out.Named = true
	}
}

// comparedWithUnknown records that a setting decides which statuses are retried. It is not assumed to list a permanent one.
func (p *probe) comparedWithUnknown() {
	if p.failing() && p.out.Fault.Permanent() {
		p.out.Doubtful = true
	}
}

// judges reports whether unseen code is given the failed response, and so may turn it into an error.
func (p *probe) judges(c *call) bool {
	return p.failing() && !ir.Standard(ir.PathOf(c.name)) && slices.ContainsFunc(c.args, func(v *value) bool {
		v = v.only()
		return v.has(status) || v.kind == pointer && v.cell.find("StatusCode") != nil
	})
}

func (p *probe) sawStatus(named bool) {
	if p.failing() {
		p.out.Classified, p.out.SawStatus, p.out.Named = true, true, p.out.Named || named
	}
}

// sawStatus records a look at the status. Every RPC client and SDK reads it, so their looks do not count.
func (m *machine) sawStatus(named bool) {
	p := m.probe
	if !p.failing() {
		return
	}
	// The look belongs to the innermost function that is on the way to the call, or that holds the loop.
	f := m.frame
	for f != p.loop.frame && f.parent != nil && !p.site.At.Within(&f.Frame) {
		f = f.parent
	}
	if pkg := f.code.pkg; pkg != p.loop.frame.code.pkg && pkg != m.Package(m.out.Func.Name) && (p.site.Protocol.RPC() || pkg.Dependency) {
		p.classifiedBy(false)
		p.sawInside = true
		return
	}
	p.out.SawHere = p.out.SawHere || f.code.pkg == p.loop.frame.code.pkg || f.code.pkg == m.Package(m.out.Func.Name) ||
		slices.Contains(f.Func.Results, ir.Bool)
	p.sawStatus(named)
}
