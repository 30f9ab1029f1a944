package decls

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// Prune removes from a package's files the declarations that no exported one leads to, and the imports that
// only those used. It goes by names alone, so it may keep too much but never too little.
// packageName gives the name of the package that an import path stands for.
func Prune(files []*ast.File, packageName func(path string) string) {
	p := pruner{declared: map[string][]part{}, kept: map[ast.Node]bool{}, qualifiers: map[qualifier]bool{}}
	for _, file := range files {
		p.index(file)
	}
	for name := range p.declared {
		if token.IsExported(name) {
			p.reach(name)
		}
	}
	for len(p.todo) > 0 {
		next := p.todo[len(p.todo)-1]
		p.todo = p.todo[:len(p.todo)-1]
		p.follow(next.file, next.node)
	}
	for _, file := range files {
		file.Imports = slices.DeleteFunc(file.Imports, func(spec *ast.ImportSpec) bool {
			name := packageName(ImportPath(spec))
			if spec.Name != nil {
				name = spec.Name.Name
			}
			p.kept[spec] = name == "." || p.qualifiers[qualifier{file, name}]
			return !p.kept[spec]
		})
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok != token.CONST {
				group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !p.kept[spec] })
				return len(group.Specs) == 0
			}
			return !p.kept[decl]
		})
	}
}

// ImportPath returns the path that a parsed import names.
func ImportPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked the literal
	return path
}

// part is what is kept or removed as one: a function, a type, a line of variables or a group of constants.
type part struct {
	file *ast.File
	node ast.Node
}

// qualifier is a name that stands before a dot somewhere in a file.
type qualifier struct {
	file *ast.File
	name string
}

type pruner struct {
	// declared holds the parts of each name that is not yet reached. A method is a part of its receiver.
	declared   map[string][]part
	todo       []part
	kept       map[ast.Node]bool
	qualifiers map[qualifier]bool
}

func (p *pruner) index(file *ast.File) {
	declare := func(name string, node ast.Node) { p.declared[name] = append(p.declared[name], part{file, node}) }
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv.NumFields() == 0 {
				declare(decl.Name.Name, decl)
			} else {
				declare(firstName(decl.Recv.List[0].Type), decl)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					declare(spec.Name.Name, spec)
					if spec.Assign.IsValid() { // a method may be declared on the alias
						declare(firstName(spec.Type), spec)
					}
				case *ast.ValueSpec:
					var node ast.Node = spec
					if decl.Tok == token.CONST { // a constant's value may depend on its place in the group
						node = decl
					}
					for _, name := range spec.Names {
						declare(name.Name, node)
					}
				}
			}
		}
	}
	delete(p.declared, "_")
}

// firstName returns T for a type such as *T[P].
func firstName(expr ast.Expr) string {
	for node := range ast.Preorder(expr) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return "_"
}

func (p *pruner) reach(name string) {
	for _, found := range p.declared[name] {
		if !p.kept[found.node] {
			p.kept[found.node] = true
			p.todo = append(p.todo, found)
		}
	}
	delete(p.declared, name)
}

// follow reaches every name that root uses.
func (p *pruner) follow(file *ast.File, root ast.Node) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			p.reach(node.Name)
		case *ast.Field:
			p.follow(file, node.Type)
			return false
		case *ast.SelectorExpr:
			if id, ok := node.X.(*ast.Ident); ok {
				p.qualifiers[qualifier{file, id.Name}] = true
			}
			p.follow(file, node.X)
			return false
		}
		return true
	})
}
