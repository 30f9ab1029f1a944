package scope

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/retrylint/retrylint/internal/files"
)

// home says how the go command must run to load the packages of a folder.
type home struct {
	// dir is the root of the workspace if that uses the module, and else of the module.
	dir string
	// alone is set if the go command must be told to ignore the workspace, which does not use the module.
	alone bool
	// module is the module's root, if there is one.
	module string
	// workspace lists the roots of the modules that the go.work in force uses.
	workspace []string
}

func homeOf(path string) (home, error) {
	h := home{dir: path}
	if goMod, ok := files.FindUp(path, "go.mod"); ok {
		h.module = filepath.Dir(goMod)
		h.dir = h.module
	}
	goWork := os.Getenv("GOWORK")
	if goWork == "" || goWork == "auto" {
		goWork, _ = files.FindUp(path, "go.work")
	}
	if goWork == "" || goWork == "off" {
		return h, nil
	}
	var err error
	if h.workspace, err = usedModules(goWork); err != nil {
		return home{}, err
	}
	switch {
	case slices.Contains(h.workspace, h.module):
		h.dir = filepath.Dir(goWork)
	case h.module != "":
		h.alone = true
	}
	return h, nil
}

// pattern returns a path as a pattern for the go command.
func (h home) pattern(path string) string {
	rel := files.Rel(h.dir, path)
	if rel != "." && filepath.IsLocal(rel) {
		rel = "./" + rel
	}
	return filepath.ToSlash(rel)
}

func usedModules(goWork string) ([]string, error) {
	data, err := os.ReadFile(goWork)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(goWork, data, nil)
	if err != nil {
		return nil, err
	}
	var dirs []string
	for _, use := range work.Use {
		dirs = append(dirs, files.Abs(filepath.Dir(goWork), use.Path))
	}
	return dirs, nil
}

// findModules returns the roots of the modules below top. If asked, it also returns
// the folders that hold a module but that the go command's patterns ignore.
func findModules(top string, listIgnored bool) (modules, ignored []string, err error) {
	err = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		switch name := entry.Name(); {
		case path == top:
		case !entry.IsDir():
			if dir := filepath.Dir(path); name == "go.mod" && dir != top {
				modules = append(modules, dir)
			}
		case name == ".git" || name == "vendor" || name == "node_modules":
			return filepath.SkipDir
		case name == "testdata" || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_"):
			if listIgnored && holdsModule(path) {
				ignored = append(ignored, path)
			}
			return filepath.SkipDir
		}
		return nil
	})
	return modules, ignored, err
}

func holdsModule(dir string) bool {
	found := errors.New("found")
	return errors.Is(filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "go.mod" {
			return found
		}
		return nil
	}), found)
}
