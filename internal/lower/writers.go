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
		case *ssa.TypeAssert:
			v = step.X
		case *ssa.Extract:
			v = step.Tuple
		case *ssa.Call:
			// A getter hands out a part of its receiver.
			if len(step.Call.Args) != 1 || step.Call.Signature().Recv() == nil || strings.HasSuffix(step.Call.Value.Name(), "Clone") {
				return names, false
			}
			v, loaded = step.Call.Args[0], true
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
