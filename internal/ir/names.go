package ir

import (
	"go/token"
	"strings"
)

// Qualify names a member of a package. As in the linker, a dot in the last element of the path is escaped,
// so that the name can be taken apart again.
func Qualify(path, member string) string {
	last := strings.LastIndexByte(path, '/') + 1
	return path[:last] + strings.ReplaceAll(path[last:], ".", "%2e") + "." + member
}

// Split returns the import path and the member of a qualified name. A pointer type counts as its element.
func Split(name string) (path, member string) {
	name = strings.TrimPrefix(name, "*")
	last := strings.LastIndexByte(name, '/') + 1
	dot := strings.IndexByte(name[last:], '.')
	if dot < 0 {
		return "", name
	}
	return strings.ReplaceAll(name[:last+dot], "%2e", "."), name[last+dot+1:]
}

// PathOf returns the import path of a qualified name.
func PathOf(name string) string {
	path, _ := Split(name)
	return path
}

// Enclosing returns the name of the declared function that holds a closure.
func Enclosing(name string) string {
	name, _, _ = strings.Cut(name, "$")
	return name
}

// Base returns the bare name of a function, method or type, as its declaration spells it.
func Base(name string) string {
	name, _, _ = strings.Cut(Enclosing(name), "#")
	return name[strings.LastIndexByte(name, '.')+1:]
}

// Short returns a name as a reader would write it from another package: retry.Policy.Do.
func Short(name string) string {
	name, _, _ = strings.Cut(Enclosing(name), "#")
	path, member := Split(name)
	elements := strings.Split(path, "/")
	pkg := elements[len(elements)-1]
	if len(elements) > 1 && len(pkg) > 1 && pkg[0] == 'v' && strings.Trim(pkg[1:], "0123456789") == "" {
		pkg = elements[len(elements)-2]
	}
	if pkg == "" {
		return member
	}
	return strings.TrimPrefix(pkg, "go-") + "." + member
}

// IsExported reports whether the last part of a name is exported.
func IsExported(name string) bool { return token.IsExported(Base(name)) }

// Standard reports whether an import path looks like one of the standard library.
func Standard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}

// References calls visit with the name of each function that f calls or refers to.
func (f *Function) References(visit func(name string)) {
	for _, c := range f.Constants {
		if c.Kind == FuncName {
			visit(c.Text)
		}
	}
	for in := range f.Instrs() {
		if in.Name != "" && (in.Op == Call || in.Op == MakeFunc || in.Op == Bind) {
			visit(in.Name)
		}
	}
}
