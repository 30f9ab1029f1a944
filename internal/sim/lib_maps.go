package sim

import (
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
)

func (m *machine) cloneMap(original *value) *value {
	cells := m.cells(original.only(), ir.Map)
	if len(cells) != 1 {
		return original
	}
	clone := m.allocate(ir.Map, m.own(cells[0]))
	for _, e := range m.entries(original) {
		m.update(clone, e.key, e.val)
	}
	return clone
}

// copyMap adds the entries of one map, or of an iterator, to another.
func copyMap(m *machine, c *call) *value {
	into, from := c.args[0], c.args[1]
	cells := m.cells(from, ir.Map)
	if from.class != ir.Map || from.kind != null && (len(cells) == 0 || slices.ContainsFunc(cells, func(c *cell) bool { return !m.closed(c) })) {
		for _, cell := range m.cells(into, ir.Map) {
			m.set(cell, m.fresh(ir.Map, lost))
		}
	}
	for _, e := range m.entries(from) {
		m.update(into, e.key, e.val)
	}
	return nothing
}

func init() {
	define("maps", "Clone", func(m *machine, c *call) *value { return m.cloneMap(c.args[0]) })
	define("maps", "Copy Insert", copyMap)
}
