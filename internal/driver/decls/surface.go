package decls

import (
	"fmt"
	"go/types"
	"strconv"

	"github.com/retrylint/retrylint/internal/cache"
)

// Surface returns a key for all that an importer can learn from a package's types: the exported declarations,
// and every field and method of the package's types that they lead to. It holds no position.
// Types of other packages count by name only.
func Surface(pkg *types.Package) cache.Key {
	s := surface{pkg: pkg, seen: map[*types.TypeName]bool{}}
	s.hash.Text(pkg.Path(), pkg.Name())
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		if !obj.Exported() {
			continue
		}
		s.object(obj)
		if constant, ok := obj.(*types.Const); ok {
			s.hash.Text(constant.Val().ExactString())
		}
	}
	return s.hash.Key()
}

type surface struct {
	pkg  *types.Package
	hash cache.Hash
	seen map[*types.TypeName]bool
}

func (s *surface) object(obj types.Object) {
	s.hash.Text(fmt.Sprintf("%T", obj), obj.Id())
	s.typ(obj.Type())
}

// name adds a type's name, and reports whether its definition must follow.
func (s *surface) name(obj *types.TypeName) bool {
	if obj.Pkg() != nil {
		s.hash.Text(obj.Pkg().Path())
	}
	s.hash.Text(obj.Name())
	first := obj.Pkg() == s.pkg && !s.seen[obj]
	s.seen[obj] = true
	return first
}

func (s *surface) typ(t types.Type) {
	s.hash.Text(fmt.Sprintf("%T", t))
	switch t := t.(type) {
	case *types.Alias:
		s.arguments(t.TypeArgs())
		if s.name(t.Obj()) {
			s.parameters(t.Origin().TypeParams())
			s.typ(t.Origin().Rhs())
		}
	case *types.Named:
		s.arguments(t.TypeArgs())
		if s.name(t.Obj()) {
			s.definition(t.Origin())
		}
	case *types.Struct:
		for i := range t.NumFields() {
			s.hash.Text(t.Tag(i), strconv.FormatBool(t.Field(i).Embedded()))
			s.object(t.Field(i))
		}
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			s.typ(embedded)
		}
		for method := range t.ExplicitMethods() {
			s.object(method)
		}
	case *types.Union:
		for term := range t.Terms() {
			s.hash.Text(strconv.FormatBool(term.Tilde()))
			s.typ(term.Type())
		}
	case *types.Signature:
		s.hash.Text(strconv.FormatBool(t.Variadic()))
		s.parameters(t.TypeParams())
		s.typ(t.Params())
		s.typ(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			s.object(v)
		}
	case *types.Map:
		s.typ(t.Key())
		s.typ(t.Elem())
	case *types.Array:
		s.hash.Text(strconv.FormatInt(t.Len(), 10))
		s.typ(t.Elem())
	case *types.Chan:
		s.hash.Text(strconv.Itoa(int(t.Dir())))
		s.typ(t.Elem())
	case interface{ Elem() types.Type }: // a pointer or a slice
		s.typ(t.Elem())
	default: // a basic type or a type parameter
		s.hash.Text(t.String())
	}
	s.hash.Text() // ends the type
}

func (s *surface) definition(t *types.Named) {
	s.parameters(t.TypeParams())
	s.typ(t.Underlying())
	for method := range t.Methods() {
		s.typ(method.Signature().Recv().Type())
		s.object(method)
	}
}

func (s *surface) arguments(list *types.TypeList) {
	for t := range list.Types() {
		s.typ(t)
	}
}

func (s *surface) parameters(list *types.TypeParamList) {
	for param := range list.TypeParams() {
		s.typ(param)
		s.typ(param.Constraint())
	}
}
