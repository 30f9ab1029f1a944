// Package lower turns a type-checked package into summaries, by way of SSA.
package lower

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/retrylint/retrylint/internal/contract"
	"github.com/retrylint/retrylint/internal/ir"
)

// Input is a package to summarise.
type Input struct {
	Fset       *token.FileSet
	Files      []*ast.File
	Types      *types.Package
	Info       *types.Info
	Dependency bool
	// ForTests makes every file count as a test.
	ForTests bool
	// ReadsBody selects the functions to summarise.
	ReadsBody func(*ast.File, *ast.FuncDecl) bool
	// Imported returns the summary of a function of another package, or nil.
	Imported func(name string) *ir.Function
	// IsOwn reports whether an imported package is the user's.
	IsOwn func(path string) bool
	// Declared reports whether the settings declare a function as a remote call or a retry.
	Declared func(name string) bool
}

// packager lowers one package.
type packager struct {
	Input
	out          *ir.Package
	fileTraits   map[*token.File]ir.Trait
	typeNames    map[types.Type]string
	funcNames    map[*types.Func]string
	signatures   map[signatureKey]*ir.More
	calleeTraits map[*types.Func]ir.Trait
	writers      map[string]*ir.Writers
	boxes        map[ir.Box]bool
	invoked      []*types.Named
	// senders are the library functions that are called and make a remote call.
	senders map[string]bool
}

// Package summarises every function of a package.
func Package(in Input) *ir.Package {
	p := &packager{
		Input: in, out: &ir.Package{Path: in.Types.Path(), Dependency: in.Dependency},
		fileTraits: map[*token.File]ir.Trait{}, typeNames: map[types.Type]string{}, funcNames: map[*types.Func]string{},
		signatures: map[signatureKey]*ir.More{}, calleeTraits: map[*types.Func]ir.Trait{},
		writers: map[string]*ir.Writers{}, boxes: map[ir.Box]bool{}, senders: map[string]bool{},
	}
	files := p.selectSyntax()
	built := p.build(files)
	p.function(built.Func("init"))
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil && decl.Name.Name != "_" {
				if fn := built.Prog.FuncValue(p.Info.Defs[decl.Name].(*types.Func)); fn != nil {
					p.declaration(file, decl, fn)
				}
			}
		}
	}
	p.declarations()
	p.findImplementations(files)
	slices.SortStableFunc(p.out.Functions, func(a, b *ir.Function) int { return cmp.Compare(a.Name, b.Name) })
	slices.Sort(p.out.Calls)
	for _, name := range slices.Sorted(maps.Keys(p.writers)) {
		slices.Sort(p.writers[name].Functions)
		p.out.Writers = append(p.out.Writers, p.writers[name])
	}
	p.out.Boxes = slices.SortedFunc(maps.Keys(p.boxes), func(a, b ir.Box) int {
		return cmp.Or(cmp.Compare(a.Interface, b.Interface), cmp.Compare(a.Concrete, b.Concrete))
	})
	p.inheritTraits()
	return p.out
}

// declaration lowers a declared function and its closures.
func (p *packager) declaration(file *ast.File, decl *ast.FuncDecl, fn *ssa.Function) {
	before := len(p.out.Functions)
	p.function(fn)
	added := p.out.Functions[before:]
	// Reading comments takes time, and only a function with a loop, a context, a client, a callback or a wait has anything to explain.
	explains := func(f *ir.Function) bool {
		return f.Is(ir.Loops|ir.Modeled|ir.Sends|ir.Closure) || slices.Contains(f.Results, ir.Duration)
	}
	if !p.Dependency && slices.ContainsFunc(added, explains) {
		meant := remarks(file, decl)
		for _, f := range added {
			f.Traits |= meant
		}
	}
}

func (p *packager) build(files []*ast.File) *ssa.Package {
	info := *p.Info
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		skip := !p.readsInitializer(init.Rhs)
		if skip {
			for _, variable := range init.Lhs {
				p.writers[objectName(variable)] = &ir.Writers{Name: objectName(variable), Functions: []string{ir.UnseenWriter}}
			}
		}
		return skip
	})
	p.Info = &info
	prog := ssa.NewProgram(p.Fset, ssa.BareInits)
	p.declareImports(prog)
	built := prog.CreatePackage(p.Types, files, &info, false)
	built.Build()
	return built
}

func (p *packager) declarations() {
	scope := p.Types.Scope()
	for _, name := range scope.Names() {
		switch obj := scope.Lookup(name).(type) {
		case *types.TypeName:
			if named, ok := obj.Type().(*types.Named); ok && !obj.IsAlias() && !types.IsInterface(named) {
				p.out.Types = append(p.out.Types, p.describe(named))
			}
		case *types.Const:
			if !p.Dependency && !p.inTest(obj.Pos()) && obj.Val().Kind() == constant.String {
				if text := strings.ToLower(constant.StringVal(obj.Val())); strings.Contains(text, "create table") || strings.Contains(text, "create unique") {
					p.out.Schema = append(p.out.Schema, text)
				}
			}
		}
	}
}

// contractOf returns the text of a declaration's contract. An empty contract is a single space.
func contractOf(syntax ast.Node) string {
	if decl, ok := syntax.(*ast.FuncDecl); ok && decl.Doc != nil {
		for _, comment := range decl.Doc.List {
			if text, ok := contract.Text(comment.Text); ok {
				return " " + text
			}
		}
	}
	return ""
}
