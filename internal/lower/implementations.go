package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
)

// This file records which types stand behind an interface.

func (b *builder) noteBoxing(iface, concrete string) {
	if path := ir.PathOf(iface); path != "" && concrete != "" && !b.out.Is(ir.InTest) && (!ir.Standard(path) || path == b.Types.Path()) {
		b.boxes[ir.Box{Interface: iface, Concrete: concrete}] = true
	}
}

// noteInvoked records an interface of this package whose methods it calls.
func (b *builder) noteInvoked(t types.Type) {
	if named, ok := types.Unalias(t).(*types.Named); ok && !b.Dependency && named.Obj().Pkg() == b.Types &&
		named.TypeParams() == nil && !b.out.Is(ir.InTest) && !slices.Contains(b.invoked, named) {
		b.invoked = append(b.invoked, named)
	}
}

// findImplementations pairs each such interface to which the package converts nothing with the types
// that implement it in the user's packages that it imports. Its callers most likely pass those.
func (p *packager) findImplementations(files []*ast.File) {
	converted := map[string]bool{}
	for b := range p.boxes {
		converted[b.Interface] = true
	}
	open := slices.DeleteFunc(p.invoked, func(iface *types.Named) bool { return converted[p.typeName(iface)] })
	seen := map[*types.Package]bool{}
	for _, file := range files {
		for _, spec := range file.Imports {
			name := p.Info.PkgNameOf(spec)
			if len(open) == 0 || name == nil || seen[name.Imported()] || p.inTest(file.Package) || !p.IsOwn(name.Imported().Path()) {
				continue
			}
			seen[name.Imported()] = true
			p.pairWith(open, name.Imported().Scope())
		}
	}
}

func (p *packager) pairWith(interfaces []*types.Named, scope *types.Scope) {
	for _, name := range scope.Names() {
		named, ok := scope.Lookup(name).Type().(*types.Named)
		if _, isType := scope.Lookup(name).(*types.TypeName); !ok || !isType || !token.IsExported(name) || named.NumMethods() == 0 || named.TypeParams() != nil {
			continue
		}
		for _, iface := range interfaces {
			methods := iface.Underlying().(*types.Interface)
			// One method of a plain signature, such as Close, is implemented by chance.
			if (methods.NumMethods() > 1 || methods.Method(0).Signature().Params().Len() > 1) && types.Implements(types.NewPointer(named), methods) {
				p.boxes[ir.Box{Interface: p.typeName(iface), Concrete: "*" + p.typeName(named)}] = true
			}
		}
	}
}
