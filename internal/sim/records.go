package sim

import (
	"github.com/retrylint/retrylint/internal/ir"
)

// This file holds the values of structs.

// layout names the fields that a record sets. Its parts are the value that it starts from, then those fields.
type layout []slot

// slot is a field or an element.
type slot struct {
	name, owner string
	class       ir.Class
}

func (v *value) slots() layout {
	slots, _ := v.extra.(layout)
	return slots
}

// base returns the value that supplies the fields which a record does not set.
func (v *value) base() *value {
	if len(v.parts) == 0 {
		return v
	}
	return v.parts[0]
}

func makeRecord(base *value, slots layout, fields []*value) *value {
	v := &value{kind: record, class: ir.Struct, extra: slots, parts: append([]*value{base}, fields...)}
	v.id, v.taint = base.id, base.taint&flows
	for i, field := range fields {
		// The sum does not depend on the order in which fields were first touched.
		v.id += mix(hashText(slots[i].name), field.id)
		v.taint |= field.taint & flows
	}
	return v.limitNesting()
}

// project returns a field of a struct value.
func project(v *value, s slot) *value {
	switch v.kind {
	case record:
		for i, have := range v.slots() {
			if have.name == s.name {
				return v.parts[i+1]
			}
		}
		if len(v.parts) == 0 {
			return zeroes[s.class]
		}
		return project(v.parts[0], s)
	case choice:
		var field *value
		for _, option := range v.options() {
			field = join(field, project(option, s), reason{id: v.id, cause: v.cause, hint: v.hint})
		}
		if field != nil {
			return field
		}
	}
	field := opaque(s.class, mix(v.id, hashText(s.name)), v.taint&flows)
	field.cause = v.cause
	if carried, ok := v.extra.(inherited); ok && !s.class.Scalar() {
		field.extra = carried
	}
	if field.taint&(outside|response) == 0 {
		field.taint |= lost
	}
	return field
}

// inherited is knowledge about a library's value that also holds for what its fields refer to.
type inherited interface{ inherited() }
