// Package entries finds the functions at which work enters a program.
package entries

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/retrymap"
	"github.com/retrylint/retrylint/internal/summary"
)

// Found maps each function that is an entry point to its names: one, or one for each route.
type Found map[*ir.Function][]retrymap.Entry

// Find returns the entry points in the packages with the given paths that may reach a remote call.
func Find(library *summary.Library, links Links, paths []string) Found {
	f := finder{library, findRoutes(library), servers(library), map[*ir.Function]retrymap.EntryKind{}}
	linked := links.from(links.commands...)
	for _, path := range paths {
		pkg := library.Package(path)
		if pkg == nil || pkg.Dependency {
			continue
		}
		isLibrary := !linked[path] && (len(linked) == 0 || !slices.Contains(strings.Split(path, "/"), "internal"))
		for _, fn := range pkg.Functions {
			if kind := f.kindOf(fn, isLibrary); kind != "" && fn.Is(ir.Sends|ir.Dynamic) && !fn.Is(ir.InTest|ir.Generated) {
				f.kinds[fn] = kind
			}
		}
	}
	helpers, found := f.helpers(), Found{}
	for fn, kind := range f.kinds {
		entry := retrymap.Entry{Kind: kind, Name: nameOf(fn), Func: strings.ReplaceAll(ir.Enclosing(fn.Name), "%2e", ".")}
		entry.Pos = retrymap.Position{File: fn.File, Line: fn.Line}
		if len(f.routes[fn.Name]) == 0 && !helpers[fn] {
			found[fn] = []retrymap.Entry{entry}
		}
		for _, entry.Name = range f.routes[fn.Name] {
			found[fn] = append(found[fn], entry)
		}
	}
	return found
}

type finder struct {
	library *summary.Library
	routes  map[string][]string
	servers map[string]bool
	kinds   map[*ir.Function]retrymap.EntryKind
}

func (f finder) kindOf(fn *ir.Function, isLibrary bool) retrymap.EntryKind {
	takes := func(types map[string]bool) bool {
		return slices.ContainsFunc(fn.Params, func(p ir.Param) bool { return types[unversioned(p.Type)] })
	}
	switch {
	case isHandler(fn):
		return retrymap.EntryHTTP
	case fn.Is(ir.Method) && fn.Is(ir.Exported) && f.servers[strings.TrimPrefix(fn.Params[0].Type, "*")] && isRPC(fn):
		return retrymap.EntryGRPC
	case takes(known.Messages):
		return retrymap.EntryConsumer
	case IsMain(fn), takes(known.Commands):
		return retrymap.EntryMain
	case isLibrary && fn.Is(ir.Exported):
		return retrymap.EntryExported
	}
	return ""
}

// IsMain reports whether a function is a program's main.
func IsMain(fn *ir.Function) bool { return fn.Name == ir.Qualify(ir.PathOf(fn.Name), "main") }

func isHandler(fn *ir.Function) bool {
	params := fn.Params
	if fn.Is(ir.Method) {
		params = params[1:]
	}
	return len(params) == 1 && known.HandlerContexts[unversioned(params[0].Type)] ||
		len(params) >= 2 && params[0].Type == "net/http.ResponseWriter" && params[1].Type == "*net/http.Request" &&
			(len(params) == 2 || strings.HasSuffix(params[2].Type, "httprouter.Params"))
}

func isRPC(fn *ir.Function) bool {
	last := fn.Params[len(fn.Params)-1]
	unary := len(fn.Params) == 3 && fn.Params[1].Class == ir.Context && last.Class == ir.Pointer && len(fn.Results) == 2
	stream := len(fn.Params) > 1 && len(fn.Results) == 1 && (strings.HasSuffix(last.Type, "Server") || strings.HasSuffix(last.Type, "Stream"))
	return unary || stream
}

// unversioned drops the pointer and the major version from a type's name.
func unversioned(typeName string) string {
	path, name := ir.Split(typeName)
	elements := slices.DeleteFunc(strings.Split(path, "/"), func(element string) bool {
		return len(element) > 1 && strings.TrimRight(element, "0123456789") == "v"
	})
	return strings.Join(elements, "/") + "." + name
}

// servers returns the types that implement a generated service.
func servers(library *summary.Library) map[string]bool {
	types := map[string]bool{}
	for _, pkg := range library.Own() {
		for _, box := range pkg.Boxes {
			if strings.HasSuffix(box.Interface, "Server") || strings.HasSuffix(box.Interface, "ServiceHandler") {
				types[strings.TrimPrefix(box.Concrete, "*")] = true
			}
		}
		for _, t := range pkg.Types {
			if slices.ContainsFunc(t.Fields, func(f ir.Field) bool { return f.Embedded && strings.HasPrefix(f.Name, "Unimplemented") }) {
				types[t.Name] = true
			}
		}
	}
	return types
}

// helpers returns the functions that look like a handler or a command only because one passes its work on to them.
func (f finder) helpers() map[*ir.Function]bool {
	helpers := map[*ir.Function]bool{}
	for fn, kind := range f.kinds {
		for _, block := range fn.Blocks {
			for _, in := range block.Instrs {
				if in.Op != ir.Call || kind == retrymap.EntryExported || kind == retrymap.EntryGRPC {
					continue
				}
				if callee := f.library.Function(in.Name); callee != fn && f.kinds[callee] == kind {
					helpers[callee] = true
				}
			}
		}
	}
	return helpers
}

// nameOf names a closure by its file as well, since it has no name of its own.
func nameOf(fn *ir.Function) string {
	if fn.Is(ir.Closure) {
		return "func in " + strings.TrimSuffix(ir.Short(fn.Name), ".init") + " (" + filepath.Base(fn.File) + ")"
	}
	return ir.Short(fn.Name)
}
