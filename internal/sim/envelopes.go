package sim

import (
	"go/token"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// This file reads the APIs that answer 200 and put the failure in the body, as in {"errcode": 42}.

// accepts decides, in the probe of a success, a branch of the loop that compares the answer's error code with that of no error.
func (p *probe) accepts(f *frame, block *ir.Block, cond *value) (truth, decided bool) {
	if p.out.Fault != model.Success || p.sends == 0 || f != p.loop.frame || !cond.has(response) {
		return false, false
	}
	tested := definer(block, block.Instrs[len(block.Instrs)-1].Args[0])
	if tested == nil || tested.Op != ir.Binary || tested.Args[1] >= 0 {
		return false, false
	}
	op, expected := token.Token(tested.Index), f.Func.Constants[^tested.Args[1]]
	field := definer(block, tested.Args[0])
	if field != nil && field.Op == ir.Load {
		field = definer(block, field.Args[0])
	}
	decided = (op == token.EQL || op == token.NEQ) && field != nil && (field.Op == ir.FieldAddr || field.Op == ir.FieldOf) &&
		known.ErrorCodes[strings.ToLower(field.Name)] && known.MeansNoError(expected.Number, expected.Text)
	return op == token.EQL, decided
}

// definer returns the instruction of a block that yields an operand, or nil.
func definer(block *ir.Block, operand ir.Operand) *ir.Instr {
	if i := slices.IndexFunc(block.Instrs, func(in ir.Instr) bool { return in.Dst == operand }); i >= 0 && operand >= 0 {
		return &block.Instrs[i]
	}
	return nil
}
