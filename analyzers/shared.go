package analyzers

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/retrylint/retrylint/internal/check"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/summary"
)

// newShared returns the analyzer that does all the work. Its result is the diagnostics of every rule,
// because sibling analyzers cannot see each other's and one mistake must give one finding.
func newShared(set Settings) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "retryfacts",
		Doc:        "summarises the remote calls, deadlines and retries of a package for retrylint's rules",
		FactTypes:  []analysis.Fact{new(summary.Fact)},
		ResultType: reflect.TypeFor[[]analysis.Diagnostic](),
		Run: func(pass *analysis.Pass) (any, error) {
			source := sourceOf(pass)
			// A folder that holds only tests is a package with no files.
			if !source.Matters() || len(pass.Files) == 0 {
				return []analysis.Diagnostic(nil), nil
			}
			result, err := check.Run(check.Package{
				Source:   source,
				Fset:     pass.Fset,
				Files:    pass.Files,
				Types:    pass.Pkg,
				Info:     pass.TypesInfo,
				Imported: importedFacts(pass),
			}, set, true)
			if err != nil {
				return nil, err
			}
			if result.Fact != nil {
				pass.ExportPackageFact(result.Fact)
			}
			return result.Diagnostics, nil
		},
	}
}

// sourceOf reads only the module's path and version, since go vet fills in nothing else.
func sourceOf(pass *analysis.Pass) summary.Source {
	source := summary.Source{Path: pass.Pkg.Path()}
	for _, imported := range sortedImports(pass.Pkg) {
		source.Imports = append(source.Imports, imported.Path())
	}
	if pass.Module != nil && pass.Module.Path != "" {
		source.Module, source.Dependency = pass.Module.Path, pass.Module.Version != ""
		return source
	}
	// Outside any module, the go command's rule applies: a standard path starts with an element that has no dot.
	// Files named on the command line are in no module either.
	source.Standard = ir.Standard(source.Path) && !strings.HasPrefix(source.Path, "command-line-arguments")
	return source
}

// importedFacts returns the facts of the direct imports.
func importedFacts(pass *analysis.Pass) []*summary.Fact {
	var facts []*summary.Fact
	for _, imported := range sortedImports(pass.Pkg) {
		if fact := new(summary.Fact); pass.ImportPackageFact(imported, fact) {
			facts = append(facts, fact)
		}
	}
	return facts
}

func sortedImports(pkg *types.Package) []*types.Package {
	return slices.SortedFunc(slices.Values(pkg.Imports()), func(a, b *types.Package) int {
		return strings.Compare(a.Path(), b.Path())
	})
}
