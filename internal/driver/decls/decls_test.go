package decls

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

// loaded imports what go/packages has loaded.
type loaded map[string]*packages.Package

func (l loaded) Import(path string) (*types.Package, error) { return l[path].Types, nil }

// checked returns the types of some files, which are first reduced if reduce is set.
func checked(t *testing.T, path string, imports loaded, reduce bool, sources ...string) *types.Package {
	t.Helper()
	fset := token.NewFileSet()
	var files []*ast.File
	for _, src := range sources {
		if reduce {
			src = string(Outline([]byte(src)))
		}
		file, err := parser.ParseFile(fset, "", src, 0)
		require.NoError(t, err, path)
		files = append(files, file)
	}
	if reduce {
		Prune(files, func(path string) string { return imports[path].Name })
	}
	pkg, err := (&types.Config{Importer: imports, IgnoreFuncBodies: true}).Check(path, fset, files, nil)
	require.NoError(t, err, path)
	return pkg
}

func TestOutline(t *testing.T) {
	for src, want := range map[string]string{
		"func f() { if x { g(\"}\", '}', `}`) /* } */ } // }\n}": "func f() {\n}",
		`func f() { _ = "\\"; _ = '\''; _ = "\"}" }`:             "func f() {}",
		"func f(struct{ a int }) interface{ M() } { return 1 }":  "func f(struct{ a int }) interface{ M() } {}",
		"var a = mystruct{1}":                                    "var a = mystruct{}",
		"var a = [ ... ]struct{ n int }{{1}, 5: {2}}":            "var a = [ ... ]struct{ n int }{{}, 5: {}}",
		"type T struct /* c */ { a int `{` }":                    "type T struct   { a int `{` }",
		"const a = 4 / 2 // half":                                "const a = 4 / 2  ",
		"func f() { {}":                                          "func f() {",
		`var s = "\`:                                             `var s = "\`,
	} {
		assert.Equal(t, want, string(Outline([]byte(src))))
	}
}

func TestPruneKeepsWhatExportedDeclarationsLeadTo(t *testing.T) {
	src := `package p

import "never/loaded"

const (
	first = iota
	Second
)

type (
	inner[T any] struct{ unused T }
	alias        = plain
	plain        int
	unused       loaded.T
)

func (*inner[T]) method() plain { return 0 }
func (alias) viaAlias()         {}
func build() *inner[int]        { return helper() }
func helper() *inner[int]       { return nil }

var V, _ = build(), 1
`
	pkg := checked(t, "p", loaded{"never/loaded": {Name: "loaded"}}, true, src)
	assert.Equal(t, []string{"Second", "V", "alias", "build", "first", "inner", "plain"}, pkg.Scope().Names())
	assert.Equal(t, 1, types.NewMethodSet(pkg.Scope().Lookup("plain").Type()).Len())
	assert.Empty(t, pkg.Imports())
}

func TestReducingKeepsTheSurfaceOfTheStandardLibrary(t *testing.T) {
	config := &packages.Config{Mode: packages.LoadAllSyntax, Env: append(os.Environ(), "CGO_ENABLED=0")}
	roots, err := packages.Load(config, "net/http", "go/types")
	require.NoError(t, err)
	require.Len(t, roots, 2)
	for p := range packages.Postorder(roots) {
		if p.Types == types.Unsafe {
			continue
		}
		var sources []string
		for _, path := range p.GoFiles {
			src, err := os.ReadFile(path)
			require.NoError(t, err)
			sources = append(sources, string(src))
		}
		assert.Equal(t, Surface(p.Types), Surface(checked(t, p.PkgPath, p.Imports, true, sources...)), p.PkgPath)
	}
}

func TestSurface(t *testing.T) {
	const src = `package p
const C = 1
type G[T ~int | string] struct{ next *G[T] }
type A[T any] = map[string][]T
type I interface{ m(...int) }
type base struct{ c chan<- [2]int }
type hidden struct{ base "tag" }
func (h hidden) run(delay int) {}
func F() hidden { return hidden{} }
type apart struct{ x int }
`
	surface := func(src string) any { return Surface(checked(t, "p", nil, false, src)) }
	for _, edit := range [][2]string{
		{"C = 1", "C = 2"}, {"const C", "var C"}, {"~int", "int"}, {"*G[T]", "*G[int]"}, {"[]T\n", "*T\n"},
		{"map[string]", "map[int]"}, {"...int", "[]int"}, {"chan<-", "chan"}, {"[2]", "[3]"}, {`"tag"`, `"gat"`},
		{`base "`, `base base "`}, {"(h hidden)", "(h *hidden)"}, {"run(", "walk("}, {"delay", "wait"}, {"type base", "type base ="},
	} {
		assert.NotEqual(t, surface(src), surface(strings.Replace(src, edit[0], edit[1], 1)), edit)
	}
	for _, edit := range [][2]string{{"\n", "\n\n\n"}, {"x int", "y string"}, {"return hidden{}", "panic(1)"}, {"func F", "func f() {}\nfunc F"}} {
		assert.Equal(t, surface(src), surface(strings.Replace(src, edit[0], edit[1], 1)), edit)
	}
}
