package golist

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/internal/cache"
	"github.com/retrylint/retrylint/internal/testmodule"
)

func TestAListingIsRecalledUntilItCouldDiffer(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOWORK", "auto")
	const head = "package app\n\nimport _ \"x.test/lib\"\n"
	const work = "go 1.24\n\nuse ./app\n"
	for name, c := range map[string]struct {
		file, text string
		recalled   bool
	}{
		"body":               {"app/a.go", "\n" + head + "\nfunc f() {}\n", true},
		"other file":         {"app/docs/notes.md", "text", true},
		"import":             {"app/a.go", head + "import _ \"unsafe\"\n", false},
		"build line":         {"app/a.go", "//go:build !never\n\n" + head, false},
		"new file":           {"app/b.go", "package app\n", false},
		"new package":        {"app/x/y/b.go", "package y\n", false},
		"replacement's code": {"lib/b.go", "package lib\n", false},
		"replacement's mod":  {"lib/go.mod", "module x.test/lib\n\ngo 1.23\n", false},
		"workspace":          {"go.work", work + "use ./lib\n", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(cache.Variable, t.TempDir())
			root := t.TempDir()
			testmodule.Write(t, root, map[string]string{
				"go.work":    work,
				"app/go.mod": "module x.test/app\n\ngo 1.24\n\nrequire x.test/lib v1.0.0\n\nreplace x.test/lib => ../lib\n",
				"app/a.go":   head,
				"lib/go.mod": "module x.test/lib\n\ngo 1.24\n",
				"lib/a.go":   "package lib\n",
			})
			q, store := Query{Dir: filepath.Join(root, "app"), Patterns: []string{"./..."}}, cache.Open()
			first, err := Load(t.Context(), q, store, new(cache.Files))
			require.NoError(t, err)

			testmodule.Write(t, root, map[string]string{c.file: c.text})
			scanned, err := scanTree(first.Env, new(cache.Files))
			require.NoError(t, err)
			_, recalled := recall(store, listingKey(q, first.Env, scanned), first.Env)
			assert.Equal(t, c.recalled, recalled)

			got, err := Load(t.Context(), q, store, new(cache.Files))
			require.NoError(t, err)
			want, err := Load(t.Context(), q, nil, nil)
			require.NoError(t, err)
			assert.Equal(t, want, got)
		})
	}
}

func TestAPackageOutsideTheScanIsListedEachTime(t *testing.T) {
	t.Setenv(cache.Variable, t.TempDir())
	t.Setenv("GOWORK", "off")
	dir := t.TempDir()
	testmodule.Write(t, dir, map[string]string{"go.mod": "module app\n\ngo 1.24\n", "a.go": "package app\n\nimport _ \"app/_x\"\n"})
	for i, name := range []string{"_x/a.go", "_x/b.go"} {
		testmodule.Write(t, dir, map[string]string{name: "package x\n"})
		listing, err := Load(t.Context(), Query{Dir: dir, Patterns: []string{"./..."}}, cache.Open(), new(cache.Files))
		require.NoError(t, err)
		assert.Len(t, listing.Packages[0].GoFiles, i+1)
	}
}
