package sim

import (
	"slices"
)

type deferred struct {
	call *call
	// armed says whether the path has passed the defer statement.
	armed *cell
}

func (m *machine) runDefers(f *frame) *value {
	for _, d := range slices.Backward(f.defers) {
		switch armed := d.armed.val; {
		case armed.is(0):
		case armed.is(1):
			if m.run(d.call) == nil {
				return nil
			}
		default:
			m.maybe(func() *value { return m.run(d.call) })
		}
	}
	return nothing
}

func (m *machine) postpone(f *frame, c *call) {
	i := slices.IndexFunc(f.defers, func(d deferred) bool { return d.call.instr == c.instr })
	if i < 0 {
		i, f.defers = len(f.defers), append(f.defers, deferred{armed: &cell{val: no, role: ghost, owner: f}})
	}
	f.defers[i].call = c
	m.set(f.defers[i].armed, yes)
}
