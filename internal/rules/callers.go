package rules

import (
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
)

// This file asks how a function's callers use it.

// onlyGetsBackground reports whether all who can call a function pass it a context that never ends.
func (j *judge) onlyGetsBackground(fn *ir.Function) bool {
	chain := []*ir.Function{fn}
	for i := 0; i < len(chain); i++ {
		callee, callers := chain[i], j.Callers(chain[i])
		if callee.Is(ir.Method) {
			callers = slices.Concat(callers, invokers(j.Package(callee.Name), callee))
		}
		// A closure without a context has that of the function around it. One that takes a context may be given any.
		if callee.Is(ir.Exported) || len(callers) == 0 || callee.Takes(ir.Context) == callee.Is(ir.Closure) {
			return false
		}
		for _, caller := range callers {
			if caller.Has(derivesContext) {
				return false
			}
			if !slices.Contains(chain, caller) && (caller.Takes(ir.Context) || !caller.Has(startsContext)) {
				chain = append(chain, caller)
			}
		}
	}
	return true
}

func startsContext(in *ir.Instr) bool {
	return in.Name == "context.Background" || in.Name == "context.TODO"
}

// derivesContext reports whether an instruction yields a context that may end.
func derivesContext(in *ir.Instr) bool {
	yields := in.Class == ir.Context && in.Op >= ir.Call && in.Op <= ir.CallValue || in.More != nil && len(in.More.Results) > 1 && in.More.Results[0] == ir.Context
	return yields && !startsContext(in) && in.Name != "context.WithValue"
}

// invokers returns the functions that call a method of the same name through an interface.
func invokers(pkg *ir.Package, method *ir.Function) []*ir.Function {
	return slices.DeleteFunc(slices.Clone(pkg.Functions), func(fn *ir.Function) bool {
		return fn.Is(ir.InTest) || !fn.Has(func(in *ir.Instr) bool { return in.Op == ir.Invoke && ir.Base(in.Name) == ir.Base(method.Name) })
	})
}

// ignoresContext reports whether a function takes a context only because an interface says so, and never uses it.
func ignoresContext(fn *ir.Function) bool {
	return fn.Takes(ir.Context) && fn.Is(ir.Method) && !usesContext(fn)
}

// usesContext reports whether a function uses the context that it takes.
func usesContext(fn *ir.Function) bool {
	param := slices.IndexFunc(fn.Params, func(p ir.Param) bool { return p.Class == ir.Context })
	return param >= 0 && fn.Has(func(in *ir.Instr) bool { return slices.Contains(in.Args, ir.Operand(param)) })
}

// discardsContext reports whether a callback is written to do without the context that its type gives it.
func discardsContext(fn *ir.Function) bool {
	return fn.Is(ir.Closure) && slices.ContainsFunc(fn.Params, func(p ir.Param) bool { return p.Class == ir.Context && p.Name == "_" })
}

// starts reports whether a function's package calls it in a mode.
func (j *judge) starts(fn *ir.Function, mode ir.Mode) bool {
	return slices.ContainsFunc(j.Callers(fn), func(caller *ir.Function) bool {
		// A func literal that captures something is called as the value that was made of it.
		names := func(in *ir.Instr) bool { return in.Name == fn.Name }
		return caller.Has(func(in *ir.Instr) bool {
			return in.Mode == mode && (in.Op == ir.Call && names(in) || in.Op == ir.CallValue && caller.Has(func(made *ir.Instr) bool { return made.Dst == in.Args[0] && names(made) }))
		})
	})
}

// isDeferred reports whether a function's package defers it, by itself or in a func literal.
func (j *judge) isDeferred(fn *ir.Function) bool {
	return j.starts(fn, ir.Defer) || slices.ContainsFunc(j.Callers(fn), func(caller *ir.Function) bool {
		return caller.Is(ir.Closure) && j.starts(caller, ir.Defer)
	})
}

// onlySpawned reports whether every use of a function in its package starts it as a goroutine, so that no caller waits.
func (j *judge) onlySpawned(fn *ir.Function) bool {
	return j.starts(fn, ir.Go) && !j.starts(fn, ir.Direct) && !j.starts(fn, ir.Defer)
}

// onlyInBackground reports whether a function is only started as a goroutine, or only called by such functions.
func (j *judge) onlyInBackground(fn *ir.Function) bool {
	callers := j.Callers(fn)
	return j.onlySpawned(fn) || !fn.Is(ir.Exported) && len(callers) > 0 && !slices.ContainsFunc(callers, func(caller *ir.Function) bool { return !j.onlySpawned(caller) })
}
