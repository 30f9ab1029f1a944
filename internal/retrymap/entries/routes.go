package entries

import (
	"net/http"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/summary"
)

// mostWrappers is how many conversions and middlewares may lie between a registration and its handler.
const mostWrappers = 8

var methods = []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions}

// findRoutes returns the constant patterns under which each handler is registered.
func findRoutes(library *summary.Library) map[string][]string {
	routes := map[string][]string{}
	for _, pkg := range library.Own() {
		for _, fn := range pkg.Functions {
			r := registrar{library, fn}
			r.each(func(in *ir.Instr) {
				if in.Op != ir.Call && in.Op != ir.Invoke {
					return
				}
				if route := r.route(in); route != "" {
					if handler := r.handlerAmong(in.Args, mostWrappers); handler != nil {
						routes[handler.Name] = append(routes[handler.Name], route)
					}
				}
			})
		}
	}
	return routes
}

// registrar reads the registrations in one function.
type registrar struct {
	library *summary.Library
	fn      *ir.Function
}

func (r registrar) each(visit func(*ir.Instr)) {
	for _, block := range r.fn.Blocks {
		for i := range block.Instrs {
			visit(&block.Instrs[i])
		}
	}
}

// definition returns the instruction that sets a register, or an empty one.
func (r registrar) definition(op ir.Operand) *ir.Instr {
	found := &ir.Instr{}
	r.each(func(in *ir.Instr) {
		if op >= 0 && in.Dst == op {
			found = in
		}
	})
	return found
}

// route returns what a call registers, as in "POST /payouts", or nothing if it is no registration.
func (r registrar) route(in *ir.Instr) string {
	switch name := ir.Base(in.Name); {
	case slices.Contains(methods, strings.ToUpper(name)):
		if path := r.path(in); path != "" {
			return strings.ToUpper(name) + " " + path
		}
	case slices.Contains([]string{"Handle", "HandleFunc", "Any", "Method", "MethodFunc"}, name):
		return r.path(in)
	}
	return ""
}

// path returns the constant arguments of a call, with the prefixes of the groups that it is made on.
func (r registrar) path(in *ir.Instr) string {
	var words []string
	for _, arg := range in.Args {
		if arg < 0 && r.fn.Constants[^arg].Class == ir.String {
			words = append(words, r.fn.Constants[^arg].Text)
		}
	}
	if len(words) == 0 {
		return ""
	}
	group := r.definition(in.Args[0])
	for group.Op == ir.FieldAddr {
		group = r.definition(group.Args[0])
	}
	if group.Op != ir.FieldOf && ir.Base(group.Name) == "Group" {
		words[len(words)-1] = r.path(group) + words[len(words)-1]
	}
	return strings.Join(words, " ")
}

// handlerAmong returns the last handler in a list: those before it are middleware.
func (r registrar) handlerAmong(args []ir.Operand, depth int) *ir.Function {
	for _, arg := range slices.Backward(args) {
		if fn := r.handler(arg, depth-1); fn != nil {
			return fn
		}
	}
	return nil
}

func (r registrar) handler(op ir.Operand, depth int) *ir.Function {
	if op < 0 {
		return r.named(r.fn.Constants[^op].Text)
	}
	switch in := r.definition(op); {
	case depth <= 0:
	case in.Op == ir.MakeFunc || in.Op == ir.Bind:
		return r.named(in.Name)
	case in.Op == ir.Boxing && r.named(strings.TrimPrefix(in.Type, "*")+".ServeHTTP") != nil:
		return r.named(strings.TrimPrefix(in.Type, "*") + ".ServeHTTP")
	case in.Op == ir.Boxing || in.Op == ir.Convert:
		return r.handlerAmong(in.Args, depth)
	case in.Op == ir.Reslice:
		return r.handlerAmong(r.elements(in.Args[0]), depth)
	case in.Op == ir.Call || in.Op == ir.CallValue:
		if wrapped := r.handlerAmong(in.Args, depth); wrapped != nil {
			return wrapped
		}
		return r.named(in.Name + "$1") // a function that returns its handler
	}
	return nil
}

func (r registrar) named(name string) *ir.Function {
	if fn := r.library.Function(name); fn != nil && isHandler(fn) {
		return fn
	}
	return nil
}

// elements returns what is stored in the array behind a variadic argument.
func (r registrar) elements(array ir.Operand) (stored []ir.Operand) {
	var addresses []ir.Operand
	r.each(func(in *ir.Instr) {
		if in.Op == ir.IndexAddr && in.Args[0] == array {
			addresses = append(addresses, in.Dst)
		} else if in.Op == ir.Store && slices.Contains(addresses, in.Args[0]) {
			stored = append(stored, in.Args[1])
		}
	})
	return stored
}
