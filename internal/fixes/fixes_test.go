package fixes_test

import (
	"cmp"
	"flag"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/multichecker"
	"golang.org/x/tools/go/packages"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/fixes"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const asMultichecker = "FIXES_TEST_AS_MULTICHECKER"

// cures says which cures are tried in each package of testdata. A file with no golden file must get no fix.
var cures = map[string][]finding.CureKind{
	"context": {finding.CurePassContext},
	"wait":    {finding.CureWait},
	"hoist":   {finding.CureHoistKey},
	"jitter":  {finding.CureJitter},
	"power":   {finding.CurePower},
	"merged":  {finding.NoCure, finding.CurePassContext, finding.CureWait, finding.CureHoistKey, finding.CureJitter, finding.CurePower},
}

func TestMain(m *testing.M) {
	if os.Getenv(asMultichecker) != "" {
		multichecker.Main(&analysis.Analyzer{Name: "fixes", Doc: "offers every fix", Run: func(pass *analysis.Pass) (any, error) {
			for _, file := range pass.Files {
				for _, fix := range suggestions(pass.Fset, file, pass.Pkg, pass.TypesInfo) {
					pass.Report(analysis.Diagnostic{Pos: fix.TextEdits[0].Pos, Message: fix.Message, SuggestedFixes: []analysis.SuggestedFix{fix}})
				}
			}
			return nil, nil
		}})
	}
	m.Run()
}

// suggestions tries the package's cures at every call and operator. Keys come from functions named newKey*.
func suggestions(fset *token.FileSet, file *ast.File, pkg *types.Package, info *types.Info) []analysis.SuggestedFix {
	places := map[token.Pos]bool{}
	var found []analysis.SuggestedFix
	for node := range ast.Preorder(file) {
		pos, makesKey := token.NoPos, false
		switch node := node.(type) {
		case *ast.CallExpr:
			pos, makesKey = node.Pos(), strings.HasPrefix(types.ExprString(node), "newKey")
		case *ast.BinaryExpr:
			pos = node.OpPos
		}
		if places[pos] {
			continue
		}
		places[pos] = true
		for _, kind := range cures[pkg.Name()] {
			if kind != finding.CureHoistKey || makesKey {
				found = append(found, fixes.Suggest(fset, []*ast.File{file}, pkg, info, finding.Cure{Kind: kind, Pos: pos})...)
			}
		}
	}
	return found
}

func TestFixesMatchGoldenFilesAndCompileAloneAndTogether(t *testing.T) {
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: "testdata"}, "./...")
	require.NoError(t, err)
	require.Zero(t, packages.PrintErrors(pkgs))
	require.Len(t, pkgs, len(cures))
	std := importer.ForCompiler(token.NewFileSet(), "gc", nil)
	for _, pkg := range pkgs {
		for _, file := range pkg.Syntax {
			name := pkg.Fset.File(file.Pos()).Name()
			t.Run(pkg.Name+"/"+filepath.Base(name), func(t *testing.T) {
				all := suggestions(pkg.Fset, file, pkg.Types, pkg.TypesInfo)
				for _, fix := range all {
					requireCompiles(t, pkg, std, file, apply(t, pkg.Fset.File(file.Pos()), fix))
				}
				fixed := apply(t, pkg.Fset.File(file.Pos()), all...)
				requireCompiles(t, pkg, std, file, fixed)
				if *update && len(all) > 0 {
					require.NoError(t, os.WriteFile(name+".golden", []byte(fixed), 0o600))
				}
				assert.Equal(t, expected(t, name), fixed)
			})
		}
	}
}

func TestMulticheckerMergesFixesTheSameWay(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), self, "-fix", "./...")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), asMultichecker+"=1")
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)

	names, err := filepath.Glob("testdata/*/*.go")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		fixed, err := os.ReadFile(filepath.Join(dir, strings.TrimPrefix(name, "testdata")))
		require.NoError(t, err)
		assert.Equal(t, expected(t, name), string(fixed), name)
	}
}

func expected(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name + ".golden")
	if os.IsNotExist(err) {
		text, err = os.ReadFile(name)
	}
	require.NoError(t, err)
	return string(text)
}

// apply merges fixes as golangci-lint does: equal edits count once, others must not overlap, and no import is removed.
func apply(t *testing.T, file *token.File, all ...analysis.SuggestedFix) string {
	t.Helper()
	var edits []analysis.TextEdit
	for _, fix := range all {
		edits = append(edits, fix.TextEdits...)
	}
	slices.SortStableFunc(edits, func(a, b analysis.TextEdit) int { return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End)) })
	edits = slices.CompactFunc(edits, func(a, b analysis.TextEdit) bool { return reflect.DeepEqual(a, b) })

	text, err := os.ReadFile(file.Name())
	require.NoError(t, err)
	var fixed []byte
	done := 0
	for _, edit := range edits {
		require.LessOrEqual(t, done, file.Offset(edit.Pos), "edits overlap")
		fixed = slices.Concat(fixed, text[done:file.Offset(edit.Pos)], edit.NewText)
		done = file.Offset(edit.End)
	}
	formatted, err := format.Source(append(fixed, text[done:]...))
	require.NoError(t, err, "%s", fixed)
	return string(formatted)
}

func requireCompiles(t *testing.T, pkg *packages.Package, std types.Importer, original *ast.File, fixed string) {
	t.Helper()
	file, err := parser.ParseFile(pkg.Fset, "fixed.go", fixed, parser.ParseComments)
	require.NoError(t, err)
	files := slices.Clone(pkg.Syntax)
	files[slices.Index(files, original)] = file
	_, err = (&types.Config{Importer: std, GoVersion: pkg.Types.GoVersion()}).Check(pkg.PkgPath, pkg.Fset, files, nil)
	require.NoError(t, err, fixed)
}
