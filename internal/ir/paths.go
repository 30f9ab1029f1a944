package ir

import (
	"slices"
	"strings"
)

// CanSkip reports whether the function can succeed without running an instruction, other than by having no items to loop over.
func (f *Function) CanSkip(in *Instr) bool {
	holder := slices.IndexFunc(f.Blocks, func(b Block) bool { return b.holds(in) })
	if holder < 0 {
		return false
	}
	reached := make([]bool, len(f.Blocks))
	reached[0] = true
	// Only back edges lead backwards, so one pass finds every block.
	for i, block := range f.Blocks {
		if !reached[i] || i == holder || block.OnError && !f.Blocks[holder].OnError {
			continue
		}
		if block.Instrs[len(block.Instrs)-1].Op == Return && !f.makesError(block) {
			return true
		}
		for _, edge := range block.Edges {
			if aroundIt := i < holder && holder < block.LoopEnd; !aroundIt || edge.To < block.LoopEnd {
				reached[edge.To] = true
			}
		}
	}
	return false
}

// LoopHas reports whether an instruction of the loop that a branch heads passes a test.
func (f *Function) LoopHas(branch *Instr, test func(*Instr) bool) bool {
	head := f.headOf(branch)
	return head >= 0 && (&Function{Blocks: f.Blocks[head:max(head, f.Blocks[head].LoopEnd)]}).Has(test)
}

// WalksItems reports whether the loop that a branch heads is a range over a slice, string or map.
func (f *Function) WalksItems(branch *Instr) bool {
	head := f.headOf(branch)
	return head >= 0 && f.Blocks[head].OverItems
}

func (f *Function) headOf(branch *Instr) int {
	return slices.IndexFunc(f.Blocks, func(b Block) bool { return &b.Instrs[len(b.Instrs)-1] == branch })
}

func (b Block) holds(in *Instr) bool {
	for i := range b.Instrs {
		if &b.Instrs[i] == in {
			return true
		}
	}
	return false
}

// makesError reports whether a block builds an error or reads a sentinel.
func (f *Function) makesError(b Block) bool {
	return slices.ContainsFunc(b.Instrs, func(in Instr) bool {
		return in.Class == Error && (in.Op == Boxing || in.Op == Load && in.Args[0] < 0 ||
			in.Op == Call && (strings.Contains(Base(in.Name), "Err") || strings.HasSuffix(PathOf(in.Name), "errors")))
	})
}
