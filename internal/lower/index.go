package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
)

// This file records who allocates, changes and converts what, so that a value can be traced
// from where it is used back to where it was made. Test files are left out: a mock changes no verdict.

func (b *builder) writersOf(name string) *ir.Writers {
	if b.out.Is(ir.InTest) {
		return &ir.Writers{}
	}
	writers := b.writers[name]
	if writers == nil {
		writers = &ir.Writers{Name: name}
		b.writers[name] = writers
	}
	return writers
}

func (b *builder) noteWriter(name string) {
	writers := b.writersOf(name)
	if !slices.Contains(writers.Functions, b.out.Name) {
		writers.Functions = append(writers.Functions, b.out.Name)
	}
}

// noteAllocation reports whether an allocation makes a new struct, as opposed to a copy of one.
func (b *builder) noteAllocation(v *ssa.Alloc, typeName string) bool {
	if _, ok := pointee(v.Type()).Underlying().(*types.Struct); !ok {
		return false
	}
	for _, use := range *v.Referrers() {
		if store, ok := use.(*ssa.Store); ok && store.Addr == v {
			if _, zero := store.Val.(*ssa.Const); !zero {
				return false
			}
		}
	}
	if path := ir.PathOf(typeName); path == "net/http" || known.SDKOf(path) != nil {
		b.out.Traits |= ir.Modeled | ir.Builds
	} else if !b.Dependency && !ir.Standard(path) || path == b.Types.Path() {
		b.noteWriter(typeName)
	}
	if named, ok := types.Unalias(pointee(v.Type())).(*types.Named); ok && !b.Dependency && b.hasContract(named.Origin()) {
		b.out.Traits |= ir.Promises
	}
	return true
}

// hasContract reports whether a method of a type has a contract.
func (b *builder) hasContract(named *types.Named) bool {
	for method := range named.Methods() {
		if method.Pkg() == b.Types {
			if fn := b.fn.Prog.FuncValue(method); fn != nil && contractOf(fn.Syntax()) != "" {
				return true
			}
		} else if fn := b.Imported(b.funcName(method)); fn != nil && fn.Contract != "" {
			return true
		}
	}
	return false
}

// holders returns the fields and the package variable through which an address or a map is reached,
// and whether it lies in a struct that this function has just allocated.
func (b *builder) holders(v ssa.Value) (names []string, fresh bool) {
	for loaded := false; ; {
		switch step := v.(type) {
		case *ssa.FieldAddr:
			var in ir.Instr
			b.field(pointee(step.X.Type()), step.Field, &in)
			if alloc, ok := step.X.(*ssa.Alloc); ok && !loaded && alloc.Comment == "complit" {
				return names, true
			}
			names, v = append(names, in.Type+"."+in.Name), step.X
		case *ssa.IndexAddr:
			v = step.X
		case *ssa.UnOp:
			if step.Op != token.MUL {
				return names, false
			}
			v, loaded = step.X, true
		case *ssa.Global:
			return append(names, globalName(step)), false
		case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice:
			return names, !loaded
		default:
			return names, false
		}
	}
}

func (b *builder) noteWrite(address ssa.Value) {
	names, fresh := b.holders(address)
	if !fresh {
		b.out.Traits |= ir.Writes
	}
	for _, name := range names {
		b.noteWriter(name)
	}
}

func (b *builder) noteDeletion(entries ssa.Value) {
	names, _ := b.holders(entries)
	if len(names) == 0 {
		names = []string{ir.Enclosing(b.out.Name)} // a local or captured map
	}
	b.writersOf(names[0]).Deleted = true
	b.out.Traits |= ir.Writes
}

// noteEscapes records a field or variable whose address is passed on, or whose client a setter changes.
func (b *builder) noteEscapes(call *ssa.CallCommon, in *ir.Instr) {
	path := ir.PathOf(in.Name)
	if path == "sync" && strings.Contains(in.Name, "Delete") {
		b.noteDeletion(call.Args[0])
	}
	if path == "sync" || path == "time" {
		return
	}
	for i, arg := range call.Args {
		if boxed, ok := arg.(*ssa.MakeInterface); ok {
			arg = boxed.X
		}
		switch arg.(type) {
		case *ssa.FieldAddr, *ssa.Global:
			if i > 0 || call.Signature().Recv() == nil || path == "sync/atomic" || configures(in.Name) {
				b.noteWrite(arg)
			}
		case *ssa.UnOp:
			if i == 0 && call.Signature().Recv() != nil && configures(in.Name) {
				b.noteWrite(arg)
			}
		}
	}
}

func configures(method string) bool {
	base := ir.Base(method)
	return strings.HasPrefix(base, "Set") || strings.HasPrefix(base, "AddRetry") || base == "Store"
}

func (b *builder) noteBoxing(iface, concrete string) {
	if path := ir.PathOf(iface); path != "" && concrete != "" && !b.out.Is(ir.InTest) && (!ir.Standard(path) || path == b.Types.Path()) {
		b.boxes[ir.Box{Interface: iface, Concrete: concrete}] = true
	}
}

// noteCallee gives the function the traits that follow from a call of a library.
func (b *builder) noteCallee(callee *types.Func, more *ir.More) {
	traits, ok := b.calleeTraits[callee]
	if !ok {
		traits = b.libraryTraits(callee)
		b.calleeTraits[callee] = traits
	}
	switch more.Shape {
	case ir.SendsHTTP, ir.GRPCUnary, ir.GRPCStream, ir.ConnectCall:
		traits |= ir.Sends | ir.Requests
	case ir.NewGRPCStub, ir.NewConnectStub, ir.NewTwirpStub:
		traits |= ir.Modeled | ir.Builds
	}
	if b.out.Traits |= traits; traits&ir.Sends != 0 {
		b.senders[b.funcName(callee.Origin())] = true
	}
	if name := b.funcName(callee); known.Watched(name) && !b.out.Is(ir.InTest) && !slices.Contains(b.packager.out.Calls, name) {
		b.packager.out.Calls = append(b.packager.out.Calls, name)
	}
}

func (p *packager) libraryTraits(callee *types.Func) (traits ir.Trait) {
	if callee.Pkg() == nil {
		return 0
	}
	path, name := callee.Pkg().Path(), p.funcName(callee.Origin())
	params := callee.Signature().Params()
	takesContext := params.Len() > 0 && p.class(params.At(0).Type()) == ir.Context
	switch {
	case p.Declared(name):
		return ir.Sends | ir.Requests | ir.MayRetry
	case known.Sends(path, name, takesContext):
		if traits = ir.Sends; known.Remote[name] == "" {
			traits |= ir.Requests
		}
		if known.SDKOf(path) != nil || known.Under(path, known.Resty...) {
			traits |= ir.MayRetry
		}
	case known.Modeled(path, name):
		if traits = ir.Modeled; slices.ContainsFunc(p.classes(callee.Signature().Results()), ir.Class.Reference) && path != "time" {
			traits |= ir.Builds
		}
	case path == "sync/atomic", path == "io", path == "sync":
		return ir.Writes
	}
	if !p.Dependency && (known.Restarts[name] || traits&ir.Sends != 0 && !takesContext) {
		traits |= ir.Restarts
	}
	return traits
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
