package rules

import (
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
)

// farthestCaller is how many calls a context is followed back to where it is made.
const farthestCaller = 6

// onlyGetsBackground reports whether all who can call a function pass it a context that never ends.
func (j *judge) onlyGetsBackground(fn *ir.Function, depth int) bool {
	callers := j.Callers(fn)
	if fn.Is(ir.Method) {
		callers = slices.Concat(callers, invokers(j.Package(fn.Name), fn))
	}
	if depth == 0 || fn.Is(ir.Exported) || len(callers) == 0 || !fn.Takes(ir.Context) && !fn.Is(ir.Closure) {
		return false
	}
	return !slices.ContainsFunc(callers, func(caller *ir.Function) bool {
		var starts, derives bool
		caller.References(func(name string) {
			starts = starts || name == "context.Background" || name == "context.TODO"
			derives = derives || strings.HasPrefix(name, "context.With") && name != "context.WithValue" || strings.HasSuffix(name, "Context")
		})
		switch {
		case derives, caller.Is(ir.Closure) && caller.Takes(ir.Context):
			return true
		case starts && !caller.Takes(ir.Context):
			return false
		}
		// A composite passes its own context to its parts, which have the same method.
		return ir.Base(caller.Name) != ir.Base(fn.Name) && !j.onlyGetsBackground(caller, depth-1)
	})
}

// invokers returns the functions that call a method of the same name through an interface.
func invokers(pkg *ir.Package, method *ir.Function) []*ir.Function {
	return slices.DeleteFunc(slices.Clone(pkg.Functions), func(fn *ir.Function) bool {
		return fn.Is(ir.InTest) || !slices.ContainsFunc(fn.Blocks, func(block ir.Block) bool {
			return slices.ContainsFunc(block.Instrs, func(in ir.Instr) bool { return in.Op == ir.Invoke && ir.Base(in.Name) == ir.Base(method.Name) })
		})
	})
}

// ignoresContext reports whether a function takes a context only because an interface says so, and never uses it.
func ignoresContext(fn *ir.Function) bool {
	param := slices.IndexFunc(fn.Params, func(p ir.Param) bool { return p.Class == ir.Context })
	return param >= 0 && fn.Is(ir.Method) && !slices.ContainsFunc(fn.Blocks, func(block ir.Block) bool {
		return slices.ContainsFunc(block.Instrs, func(in ir.Instr) bool { return slices.Contains(in.Args, ir.Operand(param)) })
	})
}
