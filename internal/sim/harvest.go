package sim

import (
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
)

// This file reads what the run of a constructor or setter has left behind.

// noteStored records a store to a field or variable while tracing.
func (m *machine) noteStored(c *cell) {
	for ; m.touched != nil && c != nil; c = c.parent {
		name := c.slot.owner + "." + c.slot.name
		if c.parent == nil {
			if name = c.slot.name; name == "" {
				return
			}
		}
		if !slices.Contains(m.touched[name], c) {
			m.touched[name] = append(m.touched[name], c)
		}
	}
}

// harvest reads what the run has left, and makes that the state in which later runs find its objects.
func (m *machine) harvest() *origin {
	made := &origin{values: map[string]*value{}, made: map[string][]*value{}, entered: m.entered, complete: !m.out.Incomplete}
	for name, cells := range m.touched {
		for _, c := range cells {
			made.values[name] = join(made.values[name], m.read(c), reason{cause: outside})
		}
	}
	for name, cells := range m.made {
		for _, c := range cells {
			m.blurNestedStructs(c)
			made.made[name] = append(made.made[name], m.read(c))
		}
	}
	m.blurOlderCells()
	for name, cells := range m.made {
		m.blurChangingFields(name, cells)
	}
	return made
}

// blurOlderCells makes the run's writes to objects that others share possible, not certain.
func (m *machine) blurOlderCells() {
	before := map[*cell]*value{}
	var order []*cell
	for s := m.at; s != nil; s = s.parent {
		for _, w := range slices.Backward(s.writes) {
			if w.cell.born < m.began && w.cell.role == memory {
				if _, seen := before[w.cell]; !seen {
					order = append(order, w.cell)
				}
				before[w.cell] = w.old
			}
		}
	}
	for _, c := range order {
		after := c.val
		if c.val = before[c]; c.born != 0 {
			c.val = join(m.own(c), after, reason{cause: outside})
		}
	}
}

// blurChangingFields forgets the fields of stored objects that their methods change.
func (m *machine) blurChangingFields(typeName string, objects []*cell) {
	t, pkg := m.typeOf(typeName), m.Package(typeName)
	if t == nil {
		return
	}
	for _, field := range t.Fields {
		writers := pkg.WritersOf(t.Name + "." + field.Name)
		if writers == nil || !slices.ContainsFunc(writers.Functions, func(name string) bool {
			fn := pkg.Function(ir.Enclosing(name))
			return fn != nil && fn.Is(ir.Method) && !m.entered[fn]
		}) {
			continue
		}
		for _, object := range objects {
			c := object.kid(slot{field.Name, t.Name, field.Class})
			if v := m.own(c); field.Class.Scalar() || v.isZero() || field.Class == ir.Slice || field.Class == ir.Map || field.Class == ir.Context {
				c.val = opaque(field.Class, c.id, outside)
			}
		}
	}
}

// blurNestedStructs does the same for the structs that an object holds by value, which are traced whole.
func (m *machine) blurNestedStructs(object *cell) {
	for _, s := range m.read(object).slots() {
		if s.class != ir.Struct {
			continue
		}
		nested := object.kid(s)
		if fields := m.read(nested).slots(); len(fields) > 0 {
			m.blurNestedStructs(nested)
			m.blurChangingFields(fields[0].owner, []*cell{nested})
		}
	}
}
