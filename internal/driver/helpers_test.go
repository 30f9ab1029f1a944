package driver

import (
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/retrylint/retrylint/internal/cache"
	"github.com/retrylint/retrylint/internal/check"
	"github.com/retrylint/retrylint/internal/settings"
	"github.com/retrylint/retrylint/internal/summary"
	"github.com/retrylint/retrylint/internal/testmodule"
)

// files holds the text of each file by its slash-separated path.
type files map[string]string

const goMod = "module example.com/app\n\ngo 1.24\n"

// isolate gives a test an offline go command and a cache of its own, whose folder it returns.
func isolate(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	t.Setenv(cache.Variable, dir)
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOTOOLCHAIN", "local")
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOWORK", "auto")
	return dir
}

func (f files) write(t *testing.T, dir string) {
	t.Helper()
	testmodule.Write(t, dir, f)
}

// module writes the files, and a go.mod unless they hold one, and returns the request for all their packages.
func (f files) module(t *testing.T) Request {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "mes projets été")
	files{"go.mod": goMod}.write(t, dir)
	f.write(t, dir)
	return Request{Dir: dir, Patterns: []string{"./..."}}
}

// probe is an analyser whose findings show all that it was given. Its fact holds the string literals in exported
// functions. It reports each call of a function named Show, with the arguments' types and values and the facts.
type probe struct {
	mu       sync.Mutex
	analysed []string
}

func (p *probe) analyse(pkg check.Package, set settings.Settings, report bool) (check.Result, error) {
	p.mu.Lock()
	p.analysed = append(p.analysed, strings.TrimPrefix(pkg.Path, "example.com/app/"))
	p.mu.Unlock()

	own := &summary.Unit{Path: pkg.Path, Data: fmt.Append(nil, set.Strict, literals(pkg.Files))}
	fact := &summary.Fact{Units: []*summary.Unit{own}}
	for _, imported := range pkg.Imported {
		fact.Units = append(fact.Units, imported.Units...)
	}
	fact.Units = sortedSet(fact.Units, func(a, b *summary.Unit) int { return strings.Compare(a.Path, b.Path) })
	result := check.Result{Fact: fact}
	if !pkg.Dependency {
		result.Whole = &summary.Unit{Path: pkg.Path, Data: []byte(pkg.Fset.File(pkg.Files[0].Package).Name())}
	}
	for _, file := range pkg.Files {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || !report {
				continue
			}
			if callee := typeutil.Callee(pkg.Info, call); callee != nil && callee.Name() == "Show" {
				result.Diagnostics = append(result.Diagnostics, analysis.Diagnostic{
					Pos: call.Pos(), Category: "probe", Message: show(pkg.Info, call, fact),
					Related: []analysis.RelatedInformation{{Pos: call.Rparen, Message: "end"}},
				})
			}
		}
	}
	return result, nil
}

func literals(files []*ast.File) (found []string) {
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Name.IsExported() {
				for node := range ast.Preorder(fn) {
					if literal, ok := node.(*ast.BasicLit); ok {
						found = append(found, literal.Value)
					}
				}
			}
		}
	}
	return found
}

func show(info *types.Info, call *ast.CallExpr, fact *summary.Fact) string {
	var parts []any
	for _, arg := range call.Args {
		tv := info.Types[arg]
		parts = append(parts, tv.Type.Underlying(), tv.Value, typeutil.IntuitiveMethodSet(tv.Type, nil))
	}
	for _, unit := range fact.Units {
		parts = append(parts, unit.Path, string(unit.Data))
	}
	return fmt.Sprintln(parts...)
}

// probed runs the probe, and also returns the packages that it was given, sorted.
func probed(t *testing.T, req Request) (Response, []string) {
	t.Helper()
	var p probe
	resp, err := run(t.Context(), req, p.analyse)
	require.NoError(t, err)
	slices.Sort(p.analysed)
	return resp, p.analysed
}

// uncached runs the probe with the cache off.
func uncached(t *testing.T, req Request) Response {
	t.Helper()
	defer t.Setenv(cache.Variable, os.Getenv(cache.Variable))
	t.Setenv(cache.Variable, "off")
	resp, _ := probed(t, req)
	return resp
}

// otherOS names a system that the tests are not running on.
func otherOS() string {
	if runtime.GOOS == "windows" {
		return "linux"
	}
	return "windows"
}
