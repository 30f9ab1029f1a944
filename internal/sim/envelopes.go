package sim

import (
	"go/token"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// This file reads the APIs that answer 200 and put the failure in the body, as in {"errcode": 42}, or cut the body short.

// accepts decides, in the probe of a success, a branch that asks whether the answer is sound: it compares the answer's error
// code with that of no error, counts its errors, or compares its length with the expected one.
func (p *probe) accepts(f *frame, block *ir.Block, cond *value) (truth, decided bool) {
	if p.out.Fault != model.Success || p.sends == 0 || f != p.loop.frame && !p.isOperation(f) || !cond.has(response) {
		return false, false
	}
	tested := definer(block, block.Instrs[len(block.Instrs)-1].Args[0])
	if tested == nil || tested.Op != ir.Binary {
		return false, false
	}
	op := token.Token(tested.Index)
	subject, isLength := subjectOf(block, tested.Args[0])
	isEquality := op == token.EQL || op == token.NEQ
	if tested.Args[1] >= 0 {
		return op == token.EQL, isEquality && isLength && subject == "" && f.Func.Has(readsAll) // a count of items is what a poll waits for
	}
	expected := f.Func.Constants[^tested.Args[1]]
	if isLength {
		return op == token.EQL, (isEquality || op == token.GTR) && subject == "errors" && expected.Number == 0
	}
	return op == token.EQL, isEquality && f == p.loop.frame && known.ErrorCodes[subject] && known.MeansNoError(expected.Number, expected.Text)
}

func readsAll(in *ir.Instr) bool { return in.Op == ir.Call && ir.Base(in.Name) == "ReadAll" }

// subjectOf returns the name, in lower case, of the field that an operand is read from, and whether it is the length of something.
func subjectOf(block *ir.Block, operand ir.Operand) (field string, isLength bool) {
	for in := definer(block, operand); in != nil; in = definer(block, in.Args[0]) {
		switch {
		case in.Op == ir.FieldAddr || in.Op == ir.FieldOf:
			return strings.ToLower(in.Name), isLength
		case in.Op == ir.Builtin && in.Name == "len":
			isLength = true
		case in.Op != ir.Load && in.Op != ir.Convert:
			return "", isLength
		}
	}
	return "", isLength
}

// definer returns the instruction of a block that yields an operand, or nil.
func definer(block *ir.Block, operand ir.Operand) *ir.Instr {
	if i := slices.IndexFunc(block.Instrs, func(in ir.Instr) bool { return in.Dst == operand }); i >= 0 && operand >= 0 {
		return &block.Instrs[i]
	}
	return nil
}
