package lower

import (
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
)

// instruction lowers one instruction, or reports false if it needs no counterpart.
func (b *builder) instruction(instr ssa.Instruction) (ir.Instr, bool) {
	in := ir.Instr{Dst: -1}
	if v, ok := instr.(ssa.Value); ok {
		in.Dst, in.Class = b.operands[v], b.class(v.Type())
	}
	switch v := instr.(type) {
	case *ssa.Phi, *ssa.DebugRef:
		return in, false
	case ssa.CallInstruction:
		return in, b.call(v, &in)
	case *ssa.Jump:
		in.Op = ir.Jump
	case *ssa.If:
		in.Op, in.Args = ir.If, b.args(v.Cond)
	case *ssa.Return:
		in.Op, in.Args = ir.Return, b.args(v.Results...)
		for _, result := range v.Results {
			b.noteKeptAddress(result)
		}
	case *ssa.Panic:
		in.Op = ir.Panic
	case *ssa.RunDefers:
		in.Op = ir.RunDefers
	default:
		_ = b.memory(instr, &in) || b.collection(instr, &in) || b.expression(instr, &in)
	}
	return in, true
}

func (b *builder) memory(instr ssa.Instruction, in *ir.Instr) bool {
	switch v := instr.(type) {
	case *ssa.Alloc:
		t := pointee(v.Type())
		in.Op, in.Class, in.Type = ir.Alloc, b.class(t), b.typeName(t)
		if b.noteAllocation(v, in.Type) {
			in.Index = 1
		}
		in.More = methodsOf(t)
	case *ssa.Store:
		in.Op, in.Args = ir.Store, b.args(v.Addr, v.Val)
		b.noteWrite(v.Addr)
		b.noteKeptAddress(v.Val)
	case *ssa.FieldAddr:
		in.Op, in.Args, in.Class = ir.FieldAddr, b.args(v.X), b.class(pointee(v.Type()))
		b.field(pointee(v.X.Type()), v.Field, in)
	case *ssa.Field:
		in.Op, in.Args = ir.FieldOf, b.args(v.X)
		b.field(v.X.Type(), v.Field, in)
	case *ssa.Send:
		in.Op, in.Args = ir.Send, b.args(v.Chan, v.X)
		b.out.Traits |= ir.Writes
	case *ssa.Select:
		b.selection(v, in)
	default:
		return false
	}
	return true
}

func (b *builder) field(owner types.Type, index int, in *ir.Instr) {
	fields, ok := owner.Underlying().(*types.Struct)
	if !ok {
		in.Op = ir.Unknown
		return
	}
	in.Name, in.Type = fields.Field(index).Name(), b.typeName(owner)
	if known.IsKey(in.Name) {
		b.out.Traits |= ir.ReadsKey
	}
}

func (b *builder) selection(v *ssa.Select, in *ir.Instr) {
	in.Op, in.Index, in.More = ir.Select, flag(v.Blocking), &ir.More{}
	b.out.Traits |= ir.Writes
	for _, arm := range v.States {
		var class ir.Class
		sent := arm.Send
		if sent == nil {
			class, sent = b.elementClass(arm.Chan.Type()), arm.Chan
		}
		in.Args = append(in.Args, b.operand(arm.Chan), b.operand(sent))
		in.More.Results = append(in.More.Results, class)
	}
}

func (b *builder) elementClass(t types.Type) ir.Class {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return b.class(container.Elem())
	}
	return ir.Interface
}

func (b *builder) collection(instr ssa.Instruction, in *ir.Instr) bool {
	switch v := instr.(type) {
	case *ssa.IndexAddr:
		in.Op, in.Args, in.Class = ir.IndexAddr, b.args(v.X, v.Index), b.class(pointee(v.Type()))
	case *ssa.Index:
		in.Op, in.Args = ir.IndexOf, b.args(v.X, v.Index)
	case *ssa.Lookup:
		in.Op, in.Args, in.Class, in.Index = ir.Lookup, b.args(v.X, v.Index), b.elementClass(v.X.Type()), flag(v.CommaOk)
	case *ssa.MapUpdate:
		in.Op, in.Args = ir.MapUpdate, b.args(v.Map, v.Key, v.Value)
		b.noteWrite(v.Map)
		b.noteKeptAddress(v.Value)
	case *ssa.MakeMap, *ssa.MakeChan:
		in.Op = ir.Make
	case *ssa.MakeSlice:
		in.Op, in.Args = ir.Make, b.args(v.Len)
	case *ssa.Slice:
		b.reslice(v, in)
	case *ssa.Range:
		in.Op, in.Args = ir.Range, b.args(v.X)
	case *ssa.Next:
		in.Op, in.Args, in.More = ir.Next, b.args(v.Iter), &ir.More{Results: b.classes(v.Type().(*types.Tuple))}
	default:
		return false
	}
	return true
}

func (b *builder) reslice(v *ssa.Slice, in *ir.Instr) {
	in.Op, in.Args, in.Index = ir.Reslice, b.args(v.X), -1
	if array, ok := pointee(v.X.Type()).Underlying().(*types.Array); ok {
		in.Index, in.More = int32(min(array.Len(), 1<<30)), &ir.More{Results: []ir.Class{b.class(array.Elem())}}
	}
	low := v.Low
	if low == nil {
		low = zeroIndex
	}
	in.Args = append(in.Args, b.operand(low))
	if v.High != nil {
		in.Args = append(in.Args, b.operand(v.High))
	}
}

var zeroIndex = ssa.NewConst(nil, types.Typ[types.Int])

func (b *builder) expression(instr ssa.Instruction, in *ir.Instr) bool {
	switch v := instr.(type) {
	case *ssa.BinOp:
		in.Op, in.Args, in.Index = ir.Binary, b.args(v.X, v.Y), int32(v.Op)
	case *ssa.UnOp:
		in.Op, in.Args, in.Index = ir.Unary, b.args(v.X), int32(v.Op)
		switch v.Op {
		case token.MUL:
			in.Op = ir.Load
		case token.ARROW:
			in.Op, in.Class, in.Index = ir.Receive, b.elementClass(v.X.Type()), flag(v.CommaOk)
			b.out.Traits |= ir.Writes
		}
	case *ssa.Convert:
		in.Op, in.Args = ir.Convert, b.args(v.X)
	case *ssa.ChangeType:
		in.Op, in.Args = ir.Convert, b.args(v.X)
		b.noteKeptAddress(v.X)
	case *ssa.ChangeInterface:
		in.Op, in.Args = ir.Convert, b.args(v.X)
	case *ssa.MultiConvert:
		in.Op, in.Args = ir.Convert, b.args(v.X)
	case *ssa.MakeInterface:
		in.Op, in.Args, in.Type = ir.Boxing, b.args(v.X), b.typeName(v.X.Type())
		b.noteBoxing(b.typeName(v.Type()), in.Type)
	case *ssa.TypeAssert:
		b.assertion(v, in)
	case *ssa.Extract:
		in.Op, in.Args, in.Index = ir.Extract, b.args(v.Tuple), int32(v.Index)
	case *ssa.MakeClosure:
		b.closure(v, in)
	default:
		return false
	}
	return true
}

func (b *builder) assertion(v *ssa.TypeAssert, in *ir.Instr) {
	in.Op, in.Args, in.Index = ir.Assert, b.args(v.X), flag(v.CommaOk)
	in.Class, in.Type = b.class(v.AssertedType), b.typeName(v.AssertedType)
	in.More = methodsOf(v.AssertedType)
}

// methodsOf lists the methods of an interface type. It returns nil for any other.
func methodsOf(t types.Type) *ir.More {
	iface, ok := t.Underlying().(*types.Interface)
	if !ok {
		return nil
	}
	more := &ir.More{}
	for method := range iface.Methods() {
		more.Names = append(more.Names, method.Name())
	}
	return more
}

func (b *builder) closure(v *ssa.MakeClosure, in *ir.Instr) {
	fn := v.Fn.(*ssa.Function)
	in.Op, in.Args, in.Name = ir.MakeFunc, b.args(v.Bindings...), b.nameOf(fn)
	if method, ok := fn.Object().(*types.Func); ok && strings.HasSuffix(fn.Name(), "$bound") {
		in.Op, in.Index = ir.Bind, flag(types.IsInterface(v.Bindings[0].Type()))
		in.More = b.signature(fn.Signature, method)
		b.noteCallee(method, in.More)
	}
}

func (b *builder) call(instr ssa.CallInstruction, in *ir.Instr) bool {
	switch instr.(type) {
	case *ssa.Go:
		in.Mode = ir.Go
	case *ssa.Defer:
		in.Mode = ir.Defer
	}
	call := instr.Common()
	var callee *types.Func
	switch target := call.Value.(type) {
	case *ssa.Builtin:
		in.Op, in.Name, in.Args = ir.Builtin, target.Name(), b.args(call.Args...)
		if in.Name == "delete" || in.Name == "clear" {
			b.noteDeletion(call.Args[0])
		}
		return true
	case *ssa.Function:
		if target.Synthetic == "package initializer" {
			return false
		}
		in.Op, in.Name, in.Args = ir.Call, b.nameOf(target), b.args(call.Args...)
		callee, _ = target.Object().(*types.Func)
	default:
		in.Op, in.Args = ir.CallValue, append(b.args(call.Value), b.args(call.Args...)...)
		if call.IsInvoke() {
			callee = call.Method
			in.Op, in.Name, in.Type = ir.Invoke, b.funcName(callee), b.typeName(call.Value.Type())
			b.noteInvoked(call.Value.Type())
		}
		if _, literal := target.(*ssa.MakeClosure); !literal && in.Type != "error" {
			b.out.Traits |= ir.Dynamic
		}
	}
	in.More = b.signature(call.Signature(), callee)
	if callee != nil {
		b.noteCallee(callee, in.More)
	}
	if in.Name == "errors.AsType" {
		wanted := call.Signature().Results().At(0).Type()
		in.Type, in.More = b.typeName(wanted), &ir.More{Results: in.More.Results}
		if methods := methodsOf(wanted); methods != nil {
			in.More.Names = methods.Names
		}
	}
	b.noteEscapes(call, in)
	return true
}

func flag(set bool) int32 {
	if set {
		return 1
	}
	return 0
}
