package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// declareImports gives SSA the functions and variables of other packages that this one uses. Given a whole package,
// SSA would make a member of everything in it, which costs more than building the bodies does.
func (p *packager) declareImports(prog *ssa.Program) {
	files, declared := map[*types.Package]*ast.File{}, map[types.Object]bool{}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	for _, obj := range p.Info.Uses {
		pkg := obj.Pkg()
		if pkg == nil || pkg == p.Types || declared[obj] || obj.Parent() != pkg.Scope() {
			continue
		}
		declared[obj] = true
		name := ast.NewIdent(obj.Name())
		var decl ast.Decl
		switch obj.(type) {
		case *types.Func:
			decl = &ast.FuncDecl{Name: name}
		case *types.Var:
			decl = &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{name}}}}
		default:
			continue
		}
		if files[pkg] == nil {
			files[pkg] = &ast.File{}
		}
		info.Defs[name], files[pkg].Decls = obj, append(files[pkg].Decls, decl)
	}
	for pkg, file := range files {
		prog.CreatePackage(pkg, []*ast.File{file}, info, true)
	}
}
