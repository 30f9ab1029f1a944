package ir

import (
	"iter"
	"slices"
	"strings"
)

// Function returns the named function, or nil.
func (p *Package) Function(name string) *Function {
	return find(p.Functions, name, func(f *Function) string { return f.Name })
}

// IsCommand reports whether the package has a function main.
func (p *Package) IsCommand() bool { return p.Function(Qualify(p.Path, "main")) != nil }

// Type returns the named type, or nil.
func (p *Package) Type(name string) *Type {
	return find(p.Types, name, func(t *Type) string { return t.Name })
}

// WritersOf returns the package's writers of a type, field or variable, or nil.
func (p *Package) WritersOf(name string) *Writers {
	return find(p.Writers, name, func(w *Writers) string { return w.Name })
}

func find[T any](sorted []*T, name string, nameOf func(*T) string) *T {
	i, ok := slices.BinarySearchFunc(sorted, name, func(item *T, name string) int {
		return strings.Compare(nameOf(item), name)
	})
	if !ok {
		return nil
	}
	return sorted[i]
}

// Takes reports whether the function has a parameter of a class.
func (f *Function) Takes(class Class) bool {
	return slices.ContainsFunc(f.Params, func(p Param) bool { return p.Class == class })
}

// Instrs yields each instruction of the function.
func (f *Function) Instrs() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for b := range f.Blocks {
			for i := range f.Blocks[b].Instrs {
				if !yield(&f.Blocks[b].Instrs[i]) {
					return
				}
			}
		}
	}
}

// Has reports whether an instruction of the function passes a test.
func (f *Function) Has(test func(*Instr) bool) bool {
	for in := range f.Instrs() {
		if test(in) {
			return true
		}
	}
	return false
}

// LoadedFrom returns the name of the package variable or of the field that an operand is read from, or "".
func (f *Function) LoadedFrom(op Operand) (name string, isField bool) {
	if op < 0 && f.Constants[^op].Kind == GlobalName {
		return f.Constants[^op].Text, false
	}
	for in := range f.Instrs() {
		switch {
		case op < 0 || in.Dst != op:
		case in.Op == Load:
			return f.LoadedFrom(in.Args[0])
		case in.Op == FieldAddr || in.Op == FieldOf:
			return in.Type + "." + in.Name, true
		}
	}
	return "", false
}
