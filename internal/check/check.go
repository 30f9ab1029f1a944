// Package check analyses one type-checked package. Every driver goes through it.
package check

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/retrylint/retrylint/internal/fixes"
	"github.com/retrylint/retrylint/internal/settings"
	"github.com/retrylint/retrylint/internal/summary"
	"github.com/retrylint/retrylint/internal/suppress"
)

// Package is the input of one analysis.
type Package struct {
	summary.Source
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
	// Imported holds the facts of the direct imports that have one.
	Imported []*summary.Fact
	// WantWhole asks for Result.Whole.
	WantWhole bool
}

// Result is the output of one analysis.
type Result struct {
	// Fact is nil if importers have nothing to learn.
	Fact *summary.Fact
	// Whole is the package's unit with every function and its file and line, for the retry map.
	Whole *summary.Unit
	// Diagnostics have their rule's name as Category.
	Diagnostics []analysis.Diagnostic
}

// Run summarises a package and, if report is set, judges it. A panic becomes an error.
func Run(pkg Package, set settings.Settings, report bool) (Result, error) {
	if !pkg.Matters() {
		return Result{}, nil
	}
	result, found, err := analyse(pkg, set, report && !pkg.Dependency)
	if err != nil || !report || pkg.Dependency {
		return result, err
	}
	for _, f := range suppress.Apply(pkg.Fset, pkg.Files, set, found) {
		d := analysis.Diagnostic{Pos: f.Pos, Category: f.Rule, Message: f.Message}
		for _, step := range f.Steps {
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: step.Pos, Message: step.Message})
		}
		d.SuggestedFixes = fixes.Suggest(pkg.Fset, pkg.Files, pkg.Types, pkg.Info, f.Cure)
		result.Diagnostics = append(result.Diagnostics, d)
	}
	return result, nil
}
