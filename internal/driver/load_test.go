package driver

import (
	"context"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/internal/check"
	"github.com/retrylint/retrylint/internal/driver/golist"
	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/settings"
)

// fetching returns a file whose line 6 has a call without a deadline at column 15.
func fetching(pkg, function string, imports ...string) string {
	return fmt.Sprintf(`package %s

import ("net/http"; %s)

func %s(url string) {
	resp, err := http.Get(url)
	if err == nil {
		resp.Body.Close()
	}
}
`, pkg, strings.Join(imports, "; "), function)
}

// places runs the real analysis, and returns where it finds calls without a deadline.
func places(t *testing.T, req Request) ([]string, []Broken) {
	t.Helper()
	resp, err := Run(t.Context(), req)
	require.NoError(t, err)
	var found []string
	for _, f := range resp.Findings {
		name, err := filepath.Rel(req.Dir, f.File)
		require.NoError(t, err)
		if f.Rule == finding.HTTPDeadline {
			found = append(found, fmt.Sprintf("%s:%d:%d", filepath.ToSlash(name), f.Line, f.Column))
		}
	}
	return found, resp.Broken
}

func TestAwkwardModulesLoad(t *testing.T) {
	plain := fetching("app", "Fetch")
	library := fetching("lib", "Get")
	usesLibrary := fetching("app", "Fetch", `_ "x.test/lib"`)
	requiresLibrary := goMod + "\nrequire x.test/lib v1.0.0\n"
	for name, module := range map[string]files{
		"byte order mark": {"a.go": "\ufeff" + plain},
		"CRLF":            {"a.go": strings.ReplaceAll(plain, "\n", "\r\n")},
		"line directive":  {"a.go": strings.Replace(plain, "\n\n", "\n//line page.tmpl:400\n", 1)},
		"go 1.16":         {"a.go": plain, "go.mod": "module example.com/app\n\ngo 1.16\n"},
		"no go line":      {"a.go": plain, "go.mod": "module example.com/app\n"},
		"assembly":        {"a.go": plain + "\nfunc spin()\n", "a.s": "\n"},
		"other system":    {"a.go": plain, "b_" + otherOS() + ".go": plain},
		"only tests":      {"a.go": plain, "sub/b_test.go": fetching("sub", "Fetch")},
		"nested module":   {"a.go": plain, "lib/go.mod": "module x.test/lib\n", "lib/l.go": library},
		"missing embed":   {"a.go": fetching("app", "Fetch", `_ "embed"`) + "\n//go:embed dist/index.html\nvar Page string\n"},
		"package named like a standard one": {
			"a.go": plain, "http/h.go": "package http\n\nfunc Get(string) {}\n",
			"b.go": "package app\n\nimport \"example.com/app/http\"\n\nfunc Local() { http.Get(\"\") }\n",
		},
		"workspace": {
			"a.go": usesLibrary, "go.work": "go 1.24\n\nuse (\n\t.\n\t./lib\n)\n",
			"lib/go.mod": "module x.test/lib\n\ngo 1.24\n", "lib/l.go": library,
		},
		"replacement": {
			"a.go": usesLibrary, "go.mod": requiresLibrary + "\nreplace x.test/lib => ./lib\n",
			"lib/go.mod": "module x.test/lib\n\ngo 1.24\n", "lib/l.go": library,
		},
		"vendor": {
			"a.go": usesLibrary, "go.mod": requiresLibrary, "vendor/x.test/lib/l.go": library,
			"vendor/modules.txt": "# x.test/lib v1.0.0\n## explicit; go 1.24\nx.test/lib\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			isolate(t)
			req := module.module(t)
			for range 2 { // the second run reads the cache
				found, broken := places(t, req)
				assert.Empty(t, broken)
				assert.Equal(t, []string{"a.go:6:15"}, found)
			}
		})
	}
}

func TestPathsKeepTheSpellingOfALinkedFolder(t *testing.T) {
	isolate(t)
	req := files{"sub/a.go": fetching("sub", "Fetch")}.module(t)
	link := filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(req.Dir, link))
	for _, req.Dir = range []string{req.Dir, link} {
		found, _ := places(t, req)
		assert.Equal(t, []string{"sub/a.go:6:15"}, found)
	}
}

func TestCgoIsAnalysedInTheUsersFile(t *testing.T) {
	if !build.Default.CgoEnabled {
		t.Skip("needs a C compiler")
	}
	isolate(t)
	req := files{
		"include/size.h": "#define SIZE 4\n",
		"c/one.h":        "typedef int number;\nstatic number one(void *p) { return 1; }\n",
		"c/never.c":      "#error this file must not be compiled\n",
		"c/c.go": `package c

// #cgo CFLAGS: -I../include
// #include "one.h"
// #include "size.h"
import "C"

import ("net/http"; "unsafe")

const Size = C.SIZE

func Fetch(url string, p *[2]*int) C.number {
	n := C.one(
		unsafe.Pointer(&p[0]),
	)
	_ = C.SIZE; resp, err := http.Get(url)
	if err == nil {
		resp.Body.Close()
	}
	return n
}
`,
	}.module(t)
	found, broken := places(t, req)
	assert.Empty(t, broken)
	assert.Equal(t, []string{"c/c.go:16:27"}, found)

	// The importer sees C's types, now from the cached package, and again after a header changes.
	files{"a.go": "package app\n\nimport \"example.com/app/c\"\n\nvar _ [4]int = [c.Size]int{}\nvar _ = c.Fetch(\"\", nil) << 1\n"}.write(t, req.Dir)
	_, broken = places(t, req)
	assert.Empty(t, broken)
	files{"c/one.h": "typedef float number;\nstatic number one(void *p) { return 1; }\n"}.write(t, req.Dir)
	_, broken = places(t, req)
	require.Len(t, broken, 1)
	assert.Contains(t, broken[0].Cause, "must be integer")
	files{"include/size.h": "#define SIZE 5\n"}.write(t, req.Dir)
	_, broken = places(t, req)
	require.Len(t, broken, 1)
	assert.Contains(t, broken[0].Cause, "[5]int")
}

func TestTestFilesAreReadOnlyOnRequest(t *testing.T) {
	isolate(t)
	req := files{
		"a.go":        fetching("app", "Fetch"),
		"in_test.go":  fetching("app", "Inner", `_ "embed"`) + "\n//go:embed absent.txt\nvar text string\n",
		"out_test.go": fetching("app_test", "Outer", `"example.com/app"`, `_ "example.com/app/user"`) + "\nvar _ = app.Inner\n",
		"user/u.go":   fetching("user", "Use", `_ "example.com/app"`),
	}.module(t)
	found, _ := places(t, req)
	assert.Equal(t, []string{"a.go:6:15", "user/u.go:6:15"}, found)

	req.Settings.Tests = true
	found, broken := places(t, req)
	assert.Empty(t, broken)
	assert.Equal(t, []string{"a.go:6:15", "in_test.go:6:15", "out_test.go:6:15", "user/u.go:6:15"}, found)
	resp, _ := probed(t, req)
	assert.Equal(t, []string{"example.com/app", "example.com/app/user"}, resp.Matched)

	files{"in_test.go": "package app\n\nvar Inner int = \"\"\n"}.write(t, req.Dir)
	found, broken = places(t, req)
	assert.Equal(t, []string{"a.go:6:15", "user/u.go:6:15"}, found)
	require.Len(t, broken, 2)
	assert.Contains(t, broken[0].Cause, "in_test.go:3")
}

func TestBrokenPackagesAreNamedAndHealthyOnesReported(t *testing.T) {
	for name, c := range map[string]struct{ source, cause string }{
		"syntax":         {"func Oops( {", "b.go:3:12: expected"},
		"type":           {"func oops() { undefined() }", "b.go:3:15: undefined: undefined"},
		"unused import":  {`import "os"`, `"os" imported and not used`},
		"missing import": {`import _ "x.test/gone"`, "x.test/gone"},
		"bad import":     {`import "os`, "b.go:3:8"},
		"cycle":          {`import _ "example.com/app/user"`, "import cycle"},
		"newer language": {"func init() { _ = new(1) }", "requires go1.26"},
	} {
		t.Run(name, func(t *testing.T) {
			isolate(t)
			req := files{
				"healthy/a.go": fetching("healthy", "Fetch"),
				"broken/b.go":  "package broken\n\n" + c.source + "\n",
				"user/u.go":    fetching("user", "Use", `_ "example.com/app/broken"`),
			}.module(t)
			for range 2 {
				found, broken := places(t, req)
				assert.Equal(t, []string{"healthy/a.go:6:15"}, found)
				require.Len(t, broken, 2)
				for i, name := range []string{"broken", "user"} {
					assert.Equal(t, "example.com/app/"+name, broken[i].Package)
					assert.Equal(t, filepath.Join(req.Dir, name), broken[i].Dir)
					assert.Contains(t, broken[i].Cause, c.cause)
				}
			}
		})
	}
}

func TestImportingAPackageOfOnlyTestsNamesTheCause(t *testing.T) {
	isolate(t)
	req := files{
		"fake/fake.go":      "//go:build fakes\n\npackage fake\n",
		"fake/fake_test.go": "package fake_test\n\nimport _ \"example.com/app/fake\"\n",
		"e2e/e2e_test.go":   "package e2e_test\n",
	}.module(t)
	req.Settings.Tests = true
	_, broken := places(t, req)
	require.Len(t, broken, 1)
	assert.Equal(t, "depends on example.com/app/fake: it has only test files under these build tags", broken[0].Cause)

	req.Tags = "fakes"
	_, broken = places(t, req)
	assert.Empty(t, broken)
}

func TestADependencyMayLoseBodiesButNotBeBroken(t *testing.T) {
	isolate(t)
	// This is what the type checker sees once unread bodies are dropped.
	library := "package lib\n\nimport (\"context\"; \"net/http\")\n\nfunc init()\nfunc Do[T any](context.Context) T\n"
	req := files{
		"go.mod":                 goMod + "\nrequire x.test/lib v1.0.0\n",
		"a.go":                   fetching("app", "Fetch", `"x.test/lib"`) + "\nvar _ = lib.Do[int](nil)\n",
		"vendor/modules.txt":     "# x.test/lib v1.0.0\n## explicit; go 1.24\nx.test/lib\n",
		"vendor/x.test/lib/l.go": library,
	}.module(t)
	found, broken := places(t, req)
	assert.Empty(t, broken)
	assert.Equal(t, []string{"a.go:6:15"}, found)

	files{"vendor/x.test/lib/l.go": library + "\nvar V undefined\n"}.write(t, req.Dir)
	_, broken = places(t, req)
	require.Len(t, broken, 1)
	assert.Regexp(t, `^depends on x.test/lib: .*l.go:8:7: undefined`, broken[0].Cause)
}

func TestNothingToLoadIsAnError(t *testing.T) {
	isolate(t)
	_, err := Run(t.Context(), Request{Dir: t.TempDir(), Patterns: []string{"./..."}})
	require.ErrorContains(t, err, "no go.mod")

	_, err = Run(t.Context(), files{}.module(t))
	require.ErrorIs(t, err, ErrNoPackages)

	_, err = Run(t.Context(), files{"go.mod": "modul app\n"}.module(t))
	require.ErrorContains(t, err, "go.mod:1")

	_, err = Run(t.Context(), files{"go.mod": "module app\n\ngo 1.999\n", "a.go": "package a\n"}.module(t))
	require.ErrorContains(t, err, "requires go >= 1.999")
}

func TestAPatternThatMatchesNothingIsNotIgnored(t *testing.T) {
	isolate(t)
	req := files{"a/a.go": "package a\n", "docs/a.md": ""}.module(t)
	req.Patterns = []string{"./a/...", "./docs/...", "./absent"}
	resp, _ := probed(t, req)
	require.Len(t, resp.Broken, 2)
	assert.Equal(t, "./absent", resp.Broken[0].Package)
	assert.Equal(t, "./docs/...", resp.Broken[1].Package)
}

func TestNewerGoNamesTheCure(t *testing.T) {
	n := node{Package: &golist.Package{Module: &golist.Module{Path: "x.test/m", GoVersion: "1.999.1"}}}
	require.ErrorContains(t, n.obstacle(), "needs go1.999, but retrylint was built with "+builtWith+": install it again with go1.999")

	r := runner{Dir: t.TempDir(), env: golist.Env{"GOVERSION": "go1.999.0"}}
	assert.Contains(t, r.cause(assert.AnError), "install it again with go1.999")
	assert.Equal(t, 1, strings.Count(r.cause(n.obstacle()), "install it again"))
}

func TestAPanicBreaksOnePackage(t *testing.T) {
	isolate(t)
	req := files{"a/a.go": "package a\n", "b/b.go": "package b\n"}.module(t)
	resp, err := run(t.Context(), req, func(pkg check.Package, _ settings.Settings, _ bool) (check.Result, error) {
		if pkg.Types.Name() == "a" {
			panic("boom")
		}
		return check.Result{}, nil
	})
	require.NoError(t, err)
	assert.Equal(t, []Broken{{"example.com/app/a", filepath.Join(req.Dir, "a"), "internal error: boom"}}, resp.Broken)
}

func TestProgressAndCancellation(t *testing.T) {
	isolate(t)
	req := files{"a/a.go": "package a\n", "b/b.go": "package b\n"}.module(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var calls [][2]int
	req.Progress = func(done, total int) {
		calls = append(calls, [2]int{done, total})
		cancel()
	}
	_, err := Run(ctx, req)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, [][2]int{{1, 2}, {2, 2}}, calls)
}
