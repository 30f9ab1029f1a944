package sim

import (
	"cmp"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// This file makes the unknown values that calls return.

// identity combines what the arguments of a call mean.
func (m *machine) identity(name string, args []*value) (id uint64, t taint, made *source) {
	id = hashText(name)
	for _, arg := range args {
		t, made = t|arg.taint&flows, cmp.Or(made, arg.made)
		if arg.kind == pointer || arg.kind == boxed || arg.kind == list || arg.kind == unknown && m.unknowns[arg.id] != nil {
			m.reach(arg, "", 2, func(_ string, v *value) {
				if t |= v.taint & flows; v.has(unstable) {
					id, made = mix(id, v.id), cmp.Or(made, v.made)
				}
			})
		} else if arg.has(unstable) {
			id = mix(id, arg.id)
		}
		id = mix(id, m.fingerprint(arg, 2))
	}
	return id, t, made
}

// derive returns an unknown value that is a function of some others.
func (m *machine) derive(class ir.Class, name string, args []*value) *value {
	id, t, made := m.identity(name, args)
	return derived(class, id, cmp.Or(t, outside), made, args)
}

func derived(class ir.Class, id uint64, t taint, made *source, args []*value) *value {
	v := opaque(class, id, t)
	if t&unstable != 0 {
		v.made = made
	}
	for _, arg := range args {
		v.cause |= arg.cause
	}
	if !class.Numeric() {
		v.parts = args
	}
	return v
}

// results returns unknown results for a call.
func (m *machine) results(c *call, id uint64, t taint) *value {
	return m.resultsBy(c, func(i int, class ir.Class) *value {
		if class == ir.Error && m.probe != nil {
			return nilError
		}
		return opaque(class, mix(id, uint64(i)), t)
	})
}

func (m *machine) resultsBy(c *call, result func(int, ir.Class) *value) *value {
	if c.More == nil {
		return nothing
	}
	if len(c.Results) == 1 {
		return result(0, c.Results[0])
	}
	parts := make([]*value, len(c.Results))
	for i, class := range c.Results {
		parts[i] = result(i, class)
	}
	return tupleOf(parts...)
}

// outline joins what is known of the strings among some values.
func outline(args []*value) string {
	var known strings.Builder
	for _, arg := range args {
		switch arg = arg.only(); arg.kind {
		case list:
			known.WriteString(outline(arg.parts))
		case text, unknown:
			known.WriteString(strings.TrimSuffix(arg.text, model.Hole) + model.Hole)
		}
	}
	return cmp.Or(known.String(), model.Hole)
}
