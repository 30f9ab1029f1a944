package check

import (
	"fmt"
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/retrylint/retrylint/internal/contract"
	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/lower"
	"github.com/retrylint/retrylint/internal/rules"
	"github.com/retrylint/retrylint/internal/settings"
	"github.com/retrylint/retrylint/internal/sim"
	"github.com/retrylint/retrylint/internal/summary"
)

func analyse(pkg Package, set settings.Settings, report bool) (result Result, found []finding.Finding, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error in retrylint: %v", cause)
		}
	}()
	library := summary.NewLibrary(pkg.Imported...)
	home := lower.Package(lower.Input{
		Fset: pkg.Fset, Files: pkg.Files, Types: pkg.Types, Info: pkg.Info, Dependency: pkg.Dependency, ForTests: pkg.ForTests(pkg.Types.Name()),
		ReadsBody: pkg.ReadsBody, Imported: library.Function, IsOwn: library.IsOwn,
		Declared: func(name string) bool { return sim.Declares(set.Model, name) },
	})
	result.Fact = library.Fact(home)
	if pkg.WantWhole {
		result.Whole = summary.Encode(home)
	}
	if report {
		found = rules.Judge(home, sim.NewProgram(home, library, set.Model), set)
		anchor(pkg.Files, found)
		found = append(found, contract.Faults(pkg.Files)...)
	}
	return result, found, nil
}

// anchor moves each position that SSA gives a call, its parenthesis, to where the call starts.
func anchor(files []*ast.File, found []finding.Finding) {
	start := func(pos token.Pos) token.Pos {
		for _, file := range files {
			if file.FileStart <= pos && pos < file.FileEnd {
				path, _ := astutil.PathEnclosingInterval(file, pos, pos+1)
				if call, ok := path[0].(*ast.CallExpr); ok && call.Lparen == pos {
					return call.Pos()
				}
			}
		}
		return pos
	}
	for i := range found {
		f := &found[i]
		f.Pos, f.Cure.Pos = start(f.Pos), start(f.Cure.Pos)
		for j := range f.Steps {
			f.Steps[j].Pos = start(f.Steps[j].Pos)
		}
	}
}
