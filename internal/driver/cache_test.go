package driver

import (
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/retrylint/retrylint/internal/cache"
	"github.com/retrylint/retrylint/internal/check"
	"github.com/retrylint/retrylint/internal/driver/golist"
	"github.com/retrylint/retrylint/internal/settings"
)

// chain returns three packages, of which top sees low's type and fact only through mid.
func chain() files {
	return files{
		"low/low.go": `package low

const Limit = 1

type state struct{ count int16 }

func (state) step1() {}

func New() state { _ = "body1"; return state{} }

func hidden() string { return "hidden1" }
`,
		"mid/mid.go": `package mid

import "example.com/app/low"

const Limit = low.Limit + 1

var State = low.New()
`,
		"top/top.go": `package top

import "example.com/app/mid"

func Show(...any) {}

func use() { Show(mid.Limit, mid.State) }
`,
	}
}

func TestOnlyWhatAnEditCanAffectIsAnalysedAgain(t *testing.T) {
	all := []string{"low", "mid", "top"}
	for name, c := range map[string]struct {
		old, new string
		want     []string
	}{
		"nothing":                  {"", "", nil},
		"moved lines":              {"package low", "\npackage low\n\n\n", all[:1]},
		"new unexported function":  {"func hidden", "func other() int { return 1 }\nfunc hidden", all[:1]},
		"body outside the fact":    {"hidden1", "hidden2", all[:1]},
		"body in the fact":         {"body1", "body2", all},
		"constant":                 {"Limit = 1", "Limit = 2", all},
		"unexported field's type":  {"int16", "int32", all},
		"unexported method's name": {"step1", "step2", all},
	} {
		t.Run(name, func(t *testing.T) {
			isolate(t)
			req := chain().module(t)
			_, analysed := probed(t, req)
			require.Equal(t, all, analysed)

			files{"low/low.go": strings.Replace(chain()["low/low.go"], c.old, c.new, 1)}.write(t, req.Dir)
			resp, analysed := probed(t, req)
			assert.Equal(t, c.want, analysed)
			assert.Equal(t, uncached(t, req), resp)
		})
	}
}

func TestACopyOfTheTreeSharesTheCache(t *testing.T) {
	isolate(t)
	probed(t, chain().module(t))
	req := chain().module(t)
	resp, analysed := probed(t, req)
	assert.Empty(t, analysed)
	assert.Equal(t, uncached(t, req), resp)
}

func TestWholeUnitsNameTheirOwnCheckout(t *testing.T) {
	isolate(t)
	for range 2 {
		req := chain().module(t)
		req.WantUnits = true
		probed(t, req)
		resp, analysed := probed(t, req)
		assert.Empty(t, analysed)
		require.Len(t, resp.Units, 3)
		assert.Equal(t, filepath.Join(req.Dir, "low", "low.go"), string(resp.Units[0].Data))
	}
}

// publish makes versions v1.0.0 and v1.0.1 of x.test/lib available from a folder.
func publish(t *testing.T) {
	t.Helper()
	proxy := t.TempDir()
	for _, version := range []string{"v1.0.0", "v1.0.1"} {
		source := files{
			"go.mod": "module x.test/lib\n\ngo 1.24\n",
			"lib.go": fmt.Sprintf("package lib\n\nconst Version = %q\n", version),
		}
		var archive bytes.Buffer
		require.NoError(t, zip.CreateFromDir(&archive, module.Version{Path: "x.test/lib", Version: version}, source.module(t).Dir))
		stem := "x.test/lib/@v/" + version
		files{stem + ".mod": source["go.mod"], stem + ".zip": archive.String(), stem + ".info": `{"Version":"` + version + `"}`}.write(t, proxy)
	}
	t.Setenv("GOPROXY", "file:///"+strings.TrimPrefix(filepath.ToSlash(proxy), "/"))
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOFLAGS", "-mod=mod -modcacherw")
}

// edits returns changes that each switch one thing on or off.
func edits(t *testing.T, req *Request) []func(on bool) {
	t.Helper()
	pick := func(on bool, no, yes string) string { return map[bool]string{false: no, true: yes}[on] }
	// The file keeps its time, and in most cases its size.
	swap := func(name, no, yes string) func(bool) {
		return func(on bool) {
			path := filepath.Join(req.Dir, name)
			before, err := os.Stat(path)
			require.NoError(t, err)
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			files{name: strings.Replace(string(text), pick(on, yes, no), pick(on, no, yes), 1)}.write(t, req.Dir)
			require.NoError(t, os.Chtimes(path, before.ModTime(), before.ModTime()))
		}
	}
	add := func(name, text string) func(bool) {
		return func(on bool) {
			if on {
				files{name: text}.write(t, req.Dir)
			} else {
				require.NoError(t, os.Remove(filepath.Join(req.Dir, name)))
			}
		}
	}
	system := os.Getenv("GOOS")
	return []func(bool){
		swap("low/low.go", "body1", "body2"),
		swap("low/low.go", "hidden1", "hidden2"),
		swap("low/low.go", "Limit = 1", "Limit = 7"),
		swap("low/low.go", "int16", "int32"),
		swap("low/low.go", "step1", "step2"),
		swap("top/top.go", "package top\n", "package top // moved\n\n"),
		swap("low/tagged.go", "build extra", "build !never"),
		swap("top/lib.go", "_ \"unsafe\"", "_ \"example.com/app/low\""),
		swap("go.mod", "v1.0.0", "v1.0.1"),
		add("low/more.go", "package low\n\nfunc (*state) More() {}\n"),
		add("top/bad.go", "package top\n\nvar _ int = \"\"\n"),
		add("top/top_test.go", "package top\n\nfunc init() { Show(1) }\n"),
		add("side/deep/new.go", "package deep\n\nfunc Show() { Show() }\n"),
		add("side/go.mod", "module x.test/side\n"),
		func(on bool) { req.Tags = pick(on, "", "extra") },
		func(on bool) { req.Settings.Strict = on },
		func(on bool) { req.Settings.Tests = on },
		func(on bool) { req.Patterns = []string{pick(on, "./...", "./top/...")} },
		func(on bool) { t.Setenv("GOOS", pick(on, system, otherOS())) },
	}
}

func TestCachedEqualsUncachedAfterRandomEdits(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			isolate(t)
			publish(t)
			req := chain().module(t)
			files{
				"go.mod":                       goMod + "\nrequire x.test/lib v1.0.0\n",
				"low/tagged.go":                "//go:build extra\n\npackage low\n\nfunc (state) Tagged() {}\n",
				"low/low_" + otherOS() + ".go": "package low\n\nfunc (state) System() {}\n",
				"top/lib.go":                   "package top\n\nimport (\"x.test/lib\"; _ \"unsafe\")\n\nfunc init() { Show(lib.Version) }\n",
			}.write(t, req.Dir)
			changes := edits(t, &req)
			on := make([]bool, len(changes))
			random := rand.New(rand.NewPCG(seed, 0))
			answers := map[string]bool{}
			for range 2 { // each change is made and later undone
				for _, i := range random.Perm(len(changes)) {
					on[i] = !on[i]
					changes[i](on[i])
					want := uncached(t, req)
					got, _ := probed(t, req)
					require.Equal(t, want, got, "after change %d", i)
					answers[fmt.Sprint(got)] = true
				}
			}
			assert.Greater(t, len(answers), len(changes)/2, "the changes must show in the answers")
		})
	}
}

func TestAnEmptiedModuleCacheIsFilledAgain(t *testing.T) {
	isolate(t)
	publish(t)
	req := files{"go.mod": goMod + "\nrequire x.test/lib v1.0.0\n", "a.go": "package app\n\nimport _ \"x.test/lib\"\n"}.module(t)
	uncached(t, req) // writes go.sum
	probed(t, req)
	require.NoError(t, os.RemoveAll(os.Getenv("GOMODCACHE")))
	files{"a.go": "package app\n\nimport _ \"x.test/lib\"\n\nconst Edited = true\n"}.write(t, req.Dir)
	resp, analysed := probed(t, req)
	assert.Empty(t, resp.Broken)
	assert.Len(t, analysed, 1)
}

func TestKeysCoverTheToolchain(t *testing.T) {
	n := &node{Package: &golist.Package{ImportPath: "p"}}
	keys := map[cache.Key]bool{}
	for _, r := range []*runner{
		{},
		{env: golist.Env{"GOVERSION": "go1.99"}},
		{env: golist.Env{"GOARCH": "arm"}},
	} {
		key, err := r.contentKey(n)
		require.NoError(t, err)
		keys[key] = true
	}
	assert.Len(t, keys, 3)
}

func TestAFileSavedDuringARunPoisonsNothing(t *testing.T) {
	isolate(t)
	req := chain().module(t)
	var p probe
	during, err := run(t.Context(), req, func(pkg check.Package, set settings.Settings, report bool) (check.Result, error) {
		if pkg.Types.Name() == "low" { // top's key is known, but top is not yet parsed
			if err := os.WriteFile(filepath.Join(req.Dir, "top", "top.go"), []byte("package top\n"), 0o600); err != nil {
				return check.Result{}, err
			}
		}
		return p.analyse(pkg, set, report)
	})
	require.NoError(t, err)
	require.Empty(t, during.Broken)
	require.Empty(t, during.Findings)
	chain().write(t, req.Dir)
	resp, _ := probed(t, req)
	assert.Len(t, resp.Findings, 1)
}

func TestADamagedCacheCostsOnlyTime(t *testing.T) {
	for name, damage := range map[string]func(path string, data []byte) error{
		"lost":      func(path string, _ []byte) error { return os.Remove(path) },
		"truncated": func(path string, data []byte) error { return os.Truncate(path, int64(len(data)/2)) },
		"corrupt": func(path string, data []byte) error {
			data[len(data)/2] ^= 1
			return os.WriteFile(path, data, 0o600)
		},
		"unwritable": func(path string, _ []byte) error { // even for root
			if err := os.Remove(path); err != nil {
				return err
			}
			return os.Mkdir(path, 0o750)
		},
	} {
		t.Run(name, func(t *testing.T) {
			isolate(t)
			req := chain().module(t)
			want := uncached(t, req)
			// Each file is damaged alone, as a killed run would leave it.
			for victim := 0; ; victim++ {
				dir := isolate(t)
				probed(t, req)
				paths, err := fs.Glob(os.DirFS(dir), "*/*")
				require.NoError(t, err)
				require.NotEmpty(t, paths)
				if victim == len(paths) {
					break
				}
				path := filepath.Join(dir, paths[victim])
				data, err := os.ReadFile(path)
				require.NoError(t, err)
				require.NoError(t, damage(path, data))
				got, _ := probed(t, req)
				require.Equal(t, want, got)
			}
		})
	}
}

func TestRunsAtOnceShareACache(t *testing.T) {
	isolate(t)
	req := chain().module(t)
	want := uncached(t, req)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			got, err := run(t.Context(), req, new(probe).analyse)
			if assert.NoError(t, err) {
				assert.Equal(t, want, got)
			}
		})
	}
	group.Wait()
	_, analysed := probed(t, req)
	assert.Empty(t, analysed)
}
