package lower

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/retrylint/retrylint/internal/ir"
)

// This file records the fields and variables that may be changed through an address which is passed on.

// noteKeptAddress records a variable or field whose address is kept, as a flag's destination is: it may be set to anything.
func (b *builder) noteKeptAddress(address ssa.Value) {
	switch address.(type) {
	case *ssa.FieldAddr, *ssa.Global:
		if names, fresh := b.holders(address); !fresh && len(names) > 0 && b.class(pointee(address.Type())).Scalar() {
			b.noteUnseenWriter(names[0])
		}
		b.noteLooseVariable(address)
	}
}

// noteLooseVariable records the package variable that an address points into. Who writes to it can no longer be listed.
func (b *builder) noteLooseVariable(address ssa.Value) {
	switch step := address.(type) {
	case *ssa.FieldAddr:
		b.noteLooseVariable(step.X)
	case *ssa.Global:
		b.noteUnseenWriter(globalName(step))
	}
}

func (b *builder) noteUnseenWriter(name string) {
	writers := b.writersOf(name)
	writers.Functions = append(writers.Functions, ir.UnseenWriter)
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
	own := !b.Dependency && (path == b.Types.Path() || b.IsOwn(path))
	for i, arg := range call.Args {
		if boxed, ok := arg.(*ssa.MakeInterface); ok {
			arg = boxed.X
		}
		isReceiver := i == 0 && call.Signature().Recv() != nil
		switch arg := arg.(type) {
		case *ssa.FieldAddr, *ssa.Global:
			if !isReceiver || path == "sync/atomic" || configures(in.Name) {
				b.noteWrite(arg)
			}
			if own {
				b.noteLooseVariable(arg)
			}
		case *ssa.UnOp:
			// What init hands to its helpers, it has them set up.
			if isReceiver && configures(in.Name) || own && strings.Contains(b.out.Name, ".init#") && b.class(arg.Type()) == ir.Pointer {
				b.noteWrite(arg)
			}
		case *ssa.Parameter:
			if isAny(arg.Type()) {
				b.out.Traits |= ir.Writes // it may be a decoder's destination
			}
		}
	}
}

func isAny(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.Empty()
}

func configures(method string) bool {
	base := ir.Base(method)
	return strings.HasPrefix(base, "Set") || strings.HasPrefix(base, "AddRetry") || base == "Store"
}
