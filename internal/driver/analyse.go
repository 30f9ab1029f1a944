package driver

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/retrylint/retrylint/internal/cache"
	"github.com/retrylint/retrylint/internal/check"
	"github.com/retrylint/retrylint/internal/driver/decls"
)

// analyse works out a package's outcome and saves it under key. Of the syntax and types, only the declarations outlive it.
func (r *runner) analyse(ctx context.Context, n *node, key cache.Key) error {
	files, err := r.parse(ctx, n, readBodies)
	if err != nil {
		return err
	}
	pkg := check.Package{Source: n.source, Fset: r.fset, Files: files, Info: newInfo(files), WantWhole: r.wantsWhole(n)}
	if pkg.Types, err = r.checkTypes(n, files, pkg.Info); err != nil {
		return err
	}
	n.typesOnce.Do(func() { n.types = pkg.Types })
	for _, imported := range n.imports {
		if imported.fact != nil {
			pkg.Imported = append(pkg.Imported, imported.fact)
		}
	}
	result, err := r.analyser(pkg, r.settingsFor(n), r.reports(n))
	if err != nil {
		return err
	}
	n.fact = result.Fact
	if n.own() {
		n.surface = decls.Surface(pkg.Types)
	}
	if r.wantsWhole(n) {
		n.whole = result.Whole
	}
	for _, d := range result.Diagnostics {
		n.findings = append(n.findings, r.finding(n, d))
	}
	r.store.save(key, n.outcome)
	// The package's types lead to the scope of every file, function and block, which is half their weight.
	// Importers cannot rely on those scopes, as export data has none.
	for _, scope := range pkg.Info.Scopes {
		*scope = types.Scope{}
	}
	return nil
}

// newInfo returns maps of about the size that files will need, as growing them is much of the type checker's time.
func newInfo(files []*ast.File) *types.Info {
	var names, expressions int
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node.(type) {
			case *ast.Ident:
				names++
			case ast.Expr:
				expressions++
			}
			return true
		})
	}
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, expressions+names/2),
		Defs:         make(map[*ast.Ident]types.Object, names/5),
		Uses:         make(map[*ast.Ident]types.Object, names*4/5),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection, names/8),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}

func (r *runner) finding(n *node, d analysis.Diagnostic) Finding {
	f := Finding{Place: r.place(n, d.Pos), Rule: d.Category, Message: d.Message, Package: n.Path()}
	// A fix to what cgo made of a file cannot be applied to the file.
	f.HasFix = len(d.SuggestedFixes) > 0 && !slices.Contains(n.CgoFiles, f.File)
	for _, step := range d.Related {
		f.Steps = append(f.Steps, Step{r.place(n, step.Pos), step.Message})
	}
	return f
}

// place returns a position in one of the package's files. Only cgo's line directives are followed.
func (r *runner) place(n *node, pos token.Pos) Place {
	at := r.fset.PositionFor(pos, false)
	name := filepath.Base(at.Filename)
	if source := r.fset.Position(pos); slices.Contains(n.CgoFiles, name) && source.Filename == at.Filename {
		at = source
	}
	return Place{name, at.Line, at.Column}
}
