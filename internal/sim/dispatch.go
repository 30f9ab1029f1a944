package sim

import (
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// invoke calls a method of an interface value.
func (m *machine) invoke(c *call) *value {
	if model := natives[c.name]; model != nil && c.args[0].kind == choice && c.args[0].class == ir.Context {
		return model(m, c) // one node stands for all the contexts, and so one channel for their ends
	}
	if m.probe != nil && ir.Base(c.name) == "Seek" {
		m.probe.rewound = true
	}
	return m.eachOption(c.args[0], c, func(receiver *value) *value {
		c := c.to(c.name, append([]*value{receiver}, c.args[1:]...))
		if receiver.kind == boxed {
			return m.dispatch(receiver.text, receiver.parts[0], c)
		}
		if result, ok := m.invokeModel(c); ok {
			return result
		}
		if target := m.code(c.name); target.native != nil {
			return target.native(m, c)
		}
		types := slices.DeleteFunc(slices.Clone(m.implementations(c.instr.Type)), func(typeName string) bool {
			return m.onlyWraps(typeName, c) || m.isActive(typeName, c) || m.Whole && m.isWrapping(typeName, c.instr.Type)
		})
		if c.instr.Op != ir.Invoke || m.isStub(c, types) || len(types) == 0 || len(types) > m.mostImplementations(c) {
			return m.callUnknown(receiver, c)
		}
		if len(types) > 1 {
			m.guesses++
			defer func() { m.guesses-- }()
		}
		var alternatives []func() *value
		for _, typeName := range types {
			class := ir.Struct
			if strings.HasPrefix(typeName, "*") {
				class = ir.Pointer
			}
			alternatives = append(alternatives, func() *value {
				return m.dispatch(typeName, opaque(class, mix(receiver.id, hashText(typeName)), receiver.taint), c)
			})
		}
		return m.either(opaque(ir.Bool, mix(receiver.id, 41), outside), alternatives...)
	})
}

// isStub reports whether a method is that of a generated gRPC client, and not of a wrapper that is written beside its interface.
func (p *Program) isStub(c *call, types []string) bool {
	return c.Shape == ir.GRPCStream || c.Shape == ir.GRPCUnary && !slices.ContainsFunc(types, func(typeName string) bool {
		method := p.code(strings.TrimPrefix(typeName, "*") + "." + ir.Base(c.name))
		return method.fn != nil && !method.fn.Is(ir.Generated) && method.path == ir.PathOf(c.name)
	})
}

func (m *machine) mostImplementations(c *call) int {
	if m.Whole && slices.ContainsFunc(m.methods(c.instr.Type, c.name), m.mayReach) {
		return 24
	}
	if m.mayBeRetried() && m.guesses == 0 {
		return mostOptions // what holds for any of them holds for the retry
	}
	return 1
}

// onlyWraps reports whether a type has a method only from the same interface, which it embeds.
func (p *Program) onlyWraps(typeName string, c *call) bool {
	t := p.typeOf(typeName)
	return t != nil && !slices.Contains(t.Methods, ir.Base(c.name)) &&
		slices.ContainsFunc(t.Fields, func(f ir.Field) bool { return f.Embedded && f.Type == c.instr.Type })
}

// isWrapping reports whether a type decorates an interface, and a decorator of it, or a helper that points back to one, is running.
// Without that, a run would try every order in which decorators can be stacked.
func (m *machine) isWrapping(typeName, iface string) bool {
	typeName = strings.TrimPrefix(typeName, "*")
	holds := func(holder, held string) bool {
		t := m.typeOf(holder)
		return t != nil && slices.ContainsFunc(t.Fields, func(f ir.Field) bool { return strings.TrimPrefix(f.Type, "*") == held })
	}
	for f := m.frame; f != nil && holds(typeName, iface); f = f.parent {
		if !f.Func.Is(ir.Method) {
			continue
		}
		receiver := f.Func.Params[0].Type
		implements := slices.ContainsFunc(m.implementations(iface), func(t string) bool { return strings.TrimPrefix(t, "*") == strings.TrimPrefix(receiver, "*") })
		if implements && holds(receiver, iface) || holds(receiver, typeName) {
			return true
		}
	}
	return false
}

// isActive reports whether a method of a type is running: a decorator does not wrap itself.
func (m *machine) isActive(typeName string, c *call) bool {
	for f := m.frame; f != nil; f = f.parent {
		if rest, ok := strings.CutPrefix(f.Func.Name, strings.TrimPrefix(typeName, "*")); ok && strings.HasPrefix(rest, ".") && ir.Base(rest) == ir.Base(c.name) {
			return true
		}
	}
	return false
}

// dispatch calls a method of a concrete type, which may have it from an embedded field.
func (m *machine) dispatch(typeName string, receiver *value, c *call) *value {
	if c.hops++; c.hops > mostOptions {
		return m.guess(c, receiver) // a type that embeds the interface which it implements
	}
	method, isPointer := ir.Base(c.name), strings.HasPrefix(typeName, "*")
	name := strings.TrimPrefix(typeName, "*") + "." + method
	if t := m.typeOf(typeName); t != nil && !slices.Contains(t.Methods, method) {
		if field := m.provider(t, method); field != nil {
			s := slot{field.Name, t.Name, field.Class}
			switch {
			case field.Class == ir.Struct && isPointer:
				return m.dispatch("*"+field.Type, m.fieldAddress(receiver, s), c)
			case isPointer:
				receiver = m.load(m.fieldAddress(receiver, s), s.class)
			default:
				receiver = m.fieldOf(receiver, s)
			}
			if isInterface(field.Class) {
				return m.invoke(c.to(c.name, append([]*value{receiver}, c.args[1:]...)))
			}
			return m.dispatch(field.Type, receiver, c)
		}
	}
	if fn := m.code(name).fn; fn != nil && isPointer && !fn.Is(ir.PointerReceiver) && len(fn.Params) > 0 {
		receiver = m.load(receiver, fn.Params[0].Class)
	}
	return m.callNamed(c.to(name, append([]*value{receiver}, c.args[1:]...)), nil)
}

func isInterface(class ir.Class) bool {
	return class == ir.Interface || class == ir.Error || class == ir.Context
}

// provider returns the embedded field that a method comes from, or may.
func (p *Program) provider(t *ir.Type, method string) (likely *ir.Field) {
	for i := range t.Fields {
		if field := &t.Fields[i]; field.Embedded && strings.TrimPrefix(field.Type, "*") != t.Name {
			switch p.hasMethod(field.Type, method, 1) {
			case model.Yes:
				return field
			case model.Unknown:
				if likely == nil && ir.PathOf(field.Type) != "sync" {
					likely = field
				}
			}
		}
	}
	return likely
}

func (p *Program) hasMethod(typeName, method string, depth int) model.Answer {
	t := p.typeOf(typeName)
	switch {
	case t == nil && (ir.PathOf(typeName) == "" || typeName[0] == '['):
		return answer(typeName == "error" && method == "Error")
	case t == nil || depth > 3:
		return model.Unknown
	case slices.Contains(t.Methods, method):
		return model.Yes
	}
	result := model.No
	for _, field := range t.Fields {
		if field.Embedded {
			switch p.hasMethod(field.Type, method, depth+1) {
			case model.Yes:
				return model.Yes
			case model.Unknown:
				result = model.Unknown
			}
		}
	}
	return result
}
