package lower

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
)

// This file records who allocates and changes what, so that a value can be traced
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

// noteStoredAddress records a scalar variable or field whose address is kept, as a flag's destination is: it may be set to anything.
func (b *builder) noteStoredAddress(v ssa.Value) {
	switch v.(type) {
	case *ssa.FieldAddr, *ssa.Global:
		if names, fresh := b.holders(v); !fresh && len(names) > 0 && b.class(pointee(v.Type())).Scalar() {
			writers := b.writersOf(names[0])
			writers.Functions = append(writers.Functions, ir.UnseenWriter)
		}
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
