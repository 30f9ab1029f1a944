package golist

import (
	"bytes"
	"errors"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"
	"golang.org/x/sync/errgroup"

	"github.com/retrylint/retrylint/internal/cache"
	"github.com/retrylint/retrylint/internal/files"
)

// tree is all that the go command reads of the modules that can be edited.
type tree struct {
	root   string
	env    Env
	reader *cache.Files
	group  errgroup.Group

	mu sync.Mutex
	// entries holds, by path, the key of as much of each file as a listing depends on.
	entries map[string]cache.Key
	folders map[string]bool
}

// sourceExtensions are those of the files that go/build assigns to a package.
var sourceExtensions = strings.Fields(".go .c .cc .cpp .cxx .m .h .hh .hpp .hxx .f .F .for .f90 .s .S .sx .swig .swigcxx .syso")

func scanTree(env Env, reader *cache.Files) (*tree, error) {
	t := &tree{root: env.root(), env: env, reader: reader, entries: map[string]cache.Key{}, folders: map[string]bool{}}
	modules, err := t.localModules()
	if err != nil {
		return nil, err
	}
	t.group.SetLimit(runtime.GOMAXPROCS(0))
	for _, dir := range modules {
		t.group.Go(func() error { return t.scan(dir, true) })
	}
	return t, t.group.Wait()
}

// unchanged reports whether a second scan finds the same.
func (t *tree) unchanged() bool {
	again, err := scanTree(t.env, t.reader)
	return err == nil && maps.Equal(t.entries, again.entries)
}

func (t *tree) key() cache.Key {
	var h cache.Hash
	for _, path := range slices.Sorted(maps.Keys(t.entries)) {
		h.Text(files.Rel(t.root, path)).Keys(t.entries[path])
	}
	return h.Key()
}

// localModules returns the folders of the main modules, of their replacements on disk, and of a workspace's vendored code.
func (t *tree) localModules() ([]string, error) {
	mains := []string{t.root}
	var others []string
	replaced := func(from string, replacements []*modfile.Replace) {
		for _, r := range replacements {
			if r.New.Version == "" {
				others = append(others, files.Abs(from, r.New.Path))
			}
		}
	}
	if path := t.env.workFile(); path != "" {
		work, err := parseFile(t, path, modfile.ParseWork)
		if err != nil {
			return nil, err
		}
		if _, err := t.add(path + ".sum"); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		mains, others = nil, []string{filepath.Join(t.root, "vendor")}
		for _, use := range work.Use {
			mains = append(mains, files.Abs(t.root, use.Path))
		}
		replaced(t.root, work.Replace)
	}
	for _, dir := range mains {
		module, err := parseFile(t, filepath.Join(dir, "go.mod"), modfile.Parse)
		if err != nil {
			return nil, err
		}
		replaced(dir, module.Replace)
	}
	return slices.Compact(slices.Sorted(slices.Values(append(mains, others...)))), nil
}

func parseFile[F any](t *tree, path string, parse func(string, []byte, modfile.VersionFixer) (*F, error)) (*F, error) {
	data, err := t.add(path)
	if err != nil {
		return nil, err
	}
	return parse(path, data, nil)
}

// scan records dir and the folders below it that the pattern ./... would visit, and vendor.
func (t *tree) scan(dir string, top bool) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if !top && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" && !e.IsDir() }) {
		return nil // another module
	}
	t.mu.Lock()
	t.folders[dir] = true
	if filepath.Base(dir) == "vendor" {
		t.entries[dir] = cache.Key{} // even an empty one changes where packages come from
	}
	t.mu.Unlock()
	for _, entry := range entries {
		name := entry.Name()
		path := filepath.Join(dir, name)
		switch {
		case name[0] == '.' || name[0] == '_' || name == "testdata":
		case entry.IsDir():
			if below := func() error { return t.scan(path, false) }; !t.group.TryGo(below) {
				err = below()
			}
		case name == "go.mod" || name == "go.sum" || name == "modules.txt" || slices.Contains(sourceExtensions, filepath.Ext(name)):
			_, err = t.add(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// add records a file and returns its content.
func (t *tree) add(path string) ([]byte, error) {
	data, key, err := t.reader.Read(path)
	if err != nil {
		return nil, err
	}
	// Vendored code is seldom edited, so finding its headers would not pay.
	if filepath.Ext(path) == ".go" && !strings.HasPrefix(path, filepath.Join(t.root, "vendor")+string(filepath.Separator)) {
		key = cache.Sum(header(data))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.entries[path] = key
	return data, nil
}

// header returns a Go file up to the end of its imports, which is all that a listing depends on.
func header(src []byte) []byte {
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return src
	}
	return bytes.TrimLeft(src[:file.End()-file.FileStart], "\r\n")
}
