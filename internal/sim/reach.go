package sim

import (
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
)

// mayReach reports whether a function may lead to a remote call, through interfaces and func values too.
// A run that has to find every call follows these functions, and spends no steps on the rest.
func (p *Program) mayReach(fn *ir.Function) bool {
	seen := map[*ir.Function]bool{}
	var search func(fn *ir.Function) bool
	search = func(fn *ir.Function) bool {
		if fn == nil || seen[fn] || !fn.Is(ir.Sends|ir.Dynamic) {
			return false
		}
		if reaches, ok := p.reaching[fn]; ok {
			return reaches
		}
		seen[fn] = true
		reaches := fn.Is(ir.Sends)
		fn.References(func(name string) { reaches = reaches || search(p.code(name).fn) })
		for b := 0; b < len(fn.Blocks) && !reaches; b++ {
			reaches = slices.ContainsFunc(fn.Blocks[b].Instrs, func(in ir.Instr) bool { return p.leadsOn(fn, in, search) })
		}
		if reaches {
			p.reaching[fn] = true
		}
		return reaches
	}
	if search(fn) {
		return true
	}
	for fn := range seen {
		p.reaching[fn] = false
	}
	return false
}

// leadsOn reports whether a dynamic call may have a target that passes a test. One that is not visible may if it can fail.
func (p *Program) leadsOn(fn *ir.Function, in ir.Instr, test func(*ir.Function) bool) bool {
	if in.Op != ir.Invoke && in.Op != ir.CallValue {
		return false
	}
	if in.Op == ir.Invoke {
		targets := p.methods(in.Type, in.Name)
		if len(targets) > 0 && p.Whole || ir.Standard(ir.PathOf(in.Type)) && p.Package(in.Type) == nil {
			return slices.ContainsFunc(targets, test)
		}
	}
	return returnsError(in.More.Results) && (fn.Takes(ir.Context) || !p.Whole) && !p.Package(fn.Name).Dependency
}

// methods returns an interface's method as each visible implementation declares it.
func (p *Program) methods(iface, method string) (declared []*ir.Function) {
	for _, typeName := range p.implementations(iface) {
		if fn := p.code(strings.TrimPrefix(typeName, "*") + "." + ir.Base(method)).fn; fn != nil {
			declared = append(declared, fn)
		}
	}
	return declared
}

// exhaustive reports whether the run has to find every remote call.
func (m *machine) exhaustive() bool { return m.made == nil && (m.Whole || m.out.Func.Is(ir.Promises)) }

// allowed returns a limit on steps, which is wider where giving up turns a number into "unknown".
func (m *machine) allowed(steps int) int {
	if m.exhaustive() {
		return exhaustiveFactor * steps
	}
	return steps
}

// carriesCall reports whether a value is, or holds, a function or an object that may make a remote call.
func (m *machine) carriesCall(v *value) (carries bool) {
	m.reach(v, "", 2, func(_ string, v *value) {
		if v.kind == function && !carries {
			fn := m.code(v.text).fn
			carries = fn == nil && v.extra != nil && v.text != cancelName || m.mayReach(fn) || fn != nil && fn.Is(ir.Dynamic) && len(fn.Free) > 0
		}
	})
	return carries
}
