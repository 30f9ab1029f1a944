package sim

import (
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// assert is a type assertion.
func (m *machine) assert(in *ir.Instr, v *value) *value {
	var names []string
	if in.More != nil {
		names = in.More.Names
	}
	found, ok := m.asType(v, assertion{in.Type, in.Class, in.More != nil, names})
	if in.Index == 0 {
		if found == nil {
			return m.fresh(in.Class, lost)
		}
		return found
	}
	if found == nil {
		found = zeroes[in.Class]
	}
	return tupleOf(found, ok)
}

// assertion is the type that a value is asked to have.
type assertion struct {
	typeName    string
	class       ir.Class
	isInterface bool
	methods     []string
}

// asType returns the value as the asserted type, or nil if it cannot be that, and whether it is.
func (m *machine) asType(v *value, want assertion) (found, ok *value) {
	why := reason{id: v.id, cause: v.cause | v.taint&response, hint: v.hint}
	maybe := opaque(ir.Bool, mix(v.id, hashText(want.typeName)), v.taint&flows)
	if v.has(response) && v.class == ir.Error {
		m.probe.classifiedBy(want.isInterface || ir.Standard(ir.PathOf(want.typeName)))
	}
	switch v.kind {
	case null, absent:
		return nil, no
	case choice:
		for _, part := range v.parts {
			partFound, partOK := m.asType(part, want)
			found, ok = join(found, partFound, why), join(ok, partOK, why)
		}
		return found, ok
	case boxed:
		if !want.isInterface {
			if v.text != want.typeName && want.typeName != "" {
				return nil, no
			}
			if v.class == ir.Error && m.probe.failing() && v.parts[0].has(lost) {
				return v.parts[0].tainted(response), yes // however the error was made, the probed call is all that fails
			}
			return v.parts[0], yes
		}
		ok = yes
		for _, method := range want.methods {
			switch m.hasMethod(v.text, method, 0) {
			case model.No:
				return nil, no
			case model.Unknown:
				ok = maybe
			}
		}
		// A library's method of the same name may have another signature, for which its model is not made.
		// Those of the library's own interfaces, of package io and of errors are conventions.
		if from := ir.PathOf(want.typeName); ok == maybe && m.typeOf(v.text) == nil && from != ir.PathOf(v.text) && from != "io" && v.class != ir.Error {
			return opaque(want.class, maybe.id, v.taint|lost), ok
		}
		return m.convert(v, want.class), ok
	}
	if info, isError := v.extra.(*errorInfo); isError {
		switch info.is(want) {
		case model.No:
			return nil, no
		case model.Yes:
			maybe = yes
		}
		return m.errorAs(v, info, want), maybe
	}
	if want.class.Scalar() {
		return opaque(want.class, mix(v.id, 43), v.taint), maybe
	}
	found = v.copy()
	found.class, found.filled = want.class, true
	return found, maybe
}
