package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// layout is a weak topological order of a function's blocks (Bourdoncle, 1993): each loop is contiguous
// and starts with its head. It also holds for the loops that goto can make.
type layout struct {
	order []*ssa.BasicBlock
	// place and loopEnd are indexed by ssa.BasicBlock.Index.
	place, loopEnd []int

	visit []int
	stack []*ssa.BasicBlock
	next  int
	sizes []int
}

const finished = 1 << 30

func layOut(fn *ssa.Function) *layout {
	n := len(fn.Blocks)
	l := &layout{place: make([]int, n), loopEnd: make([]int, n), visit: make([]int, n), sizes: make([]int, n)}
	l.search(fn.Blocks[0])
	slices.Reverse(l.order)
	for i, b := range l.order {
		l.place[b.Index] = i
		if size := l.sizes[b.Index]; size > 0 {
			l.loopEnd[b.Index] = i + size
		}
	}
	return l
}

// search appends the components that b reaches, last first, and returns the earliest open block that it reaches.
func (l *layout) search(b *ssa.BasicBlock) int {
	l.stack = append(l.stack, b)
	l.next++
	l.visit[b.Index] = l.next
	head, loops := l.next, false
	for _, succ := range slices.Backward(b.Succs) {
		reached := l.visit[succ.Index]
		if reached == 0 {
			reached = l.search(succ)
		}
		if reached <= head {
			head, loops = reached, true
		}
	}
	if head != l.visit[b.Index] {
		return head
	}
	l.visit[b.Index] = finished
	for top := l.pop(); top != b; top = l.pop() {
		l.visit[top.Index] = 0
	}
	if loops {
		before := len(l.order)
		for _, succ := range slices.Backward(b.Succs) {
			if l.visit[succ.Index] == 0 {
				l.search(succ)
			}
		}
		l.sizes[b.Index] = len(l.order) - before + 1
	}
	l.order = append(l.order, b)
	return finished
}

func (l *layout) pop() *ssa.BasicBlock {
	top := l.stack[len(l.stack)-1]
	l.stack = l.stack[:len(l.stack)-1]
	return top
}

// innermostEnds returns, for each place, where the innermost loop around it ends, or 0.
func (l *layout) innermostEnds() []int {
	ends := make([]int, len(l.order))
	var open []int
	for i, b := range l.order {
		for len(open) > 0 && open[len(open)-1] <= i {
			open = open[:len(open)-1]
		}
		if end := l.loopEnd[b.Index]; end > 0 {
			open = append(open, end)
		}
		if len(open) > 0 {
			ends[i] = open[len(open)-1]
		}
	}
	return ends
}
