package summary

import (
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
)

// largestPlainFunction is the size up to which a function that touches nothing in the model is worth exporting.
const largestPlainFunction = 160

// exported returns what importers can reach of a package, with no position: moving code must change no fact.
func exported(pkg *ir.Package) *ir.Package {
	reached := map[*ir.Function]bool{}
	var reach func(name string)
	reach = func(name string) {
		fn := pkg.Function(name)
		if fn == nil || reached[fn] || fn.Is(ir.InTest) ||
			fn.Size > largestPlainFunction && !fn.Is(ir.Sends|ir.Modeled|ir.Dynamic|ir.Promises|ir.Closure) && !strings.HasSuffix(name, ".init") {
			return
		}
		reached[fn] = true
		fn.References(reach)
	}
	for _, fn := range pkg.Functions {
		if fn.Is(ir.Exported | ir.Method | ir.SetsRequestDeadline | ir.SetsCallDeadline) {
			reach(fn.Name)
		}
	}
	for _, writers := range pkg.Writers {
		for _, name := range writers.Functions {
			name, _, _ = strings.Cut(ir.Enclosing(name), "#")
			reach(name)
		}
	}
	out := *pkg
	out.Functions = nil
	for _, fn := range pkg.Functions {
		if reached[fn] {
			placeless := *fn
			placeless.File, placeless.Line = "", 0
			out.Functions = append(out.Functions, &placeless)
		}
	}
	out.Types = slices.DeleteFunc(slices.Clone(pkg.Types), func(t *ir.Type) bool { return t.InTest })
	return &out
}
