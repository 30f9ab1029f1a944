package driver

import (
	"context"
	"go/ast"
	"go/parser"
	"os"
	"path/filepath"
	"slices"

	"github.com/retrylint/retrylint/internal/cache"
	"github.com/retrylint/retrylint/internal/driver/cgo"
	"github.com/retrylint/retrylint/internal/driver/decls"
)

// depth says how much of a file is parsed.
type depth int

const (
	outlineOnly depth = iota
	readBodies
)

// parse returns the syntax of a package's files, with what cgo makes of those that import "C".
func (r *runner) parse(ctx context.Context, n *node, d depth) ([]*ast.File, error) {
	var files []*ast.File
	add := func(name string, text []byte) error {
		if d == outlineOnly {
			text = decls.Outline(text)
		}
		file, err := parser.ParseFile(r.fset, filepath.Join(n.Dir, name), text, parser.SkipObjectResolution|parser.ParseComments)
		if err != nil {
			return err
		}
		if d == readBodies && !n.own() { // the user's code is checked whole, so that a package which does not build never passes
			n.dropUnreadBodies(file)
		}
		files = append(files, file)
		return nil
	}
	names := n.GoFiles
	if !n.translated() {
		names = slices.Concat(names, n.CgoFiles)
	}
	for _, name := range names {
		text, err := r.read(n, name)
		if err != nil {
			return nil, err
		}
		if err := add(name, text); err != nil {
			return nil, err
		}
	}
	translations, err := r.translate(ctx, n)
	if err != nil {
		return nil, err
	}
	for _, file := range translations {
		if err := add(file.Name, file.Text); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (n *node) dropUnreadBodies(file *ast.File) {
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && !n.source.ReadsBody(file, fn) {
			fn.Body = nil
		}
	}
}

func (r *runner) read(n *node, name string) ([]byte, error) {
	path := filepath.Join(n.Dir, name)
	if n.Release != "" {
		return os.ReadFile(path)
	}
	text, _, err := r.files.Read(path)
	return text, err
}

// translate returns what cgo makes of the package, if it needs cgo.
func (r *runner) translate(ctx context.Context, n *node) ([]cgo.File, error) {
	if !n.translated() {
		return nil, nil
	}
	content, err := r.contentKey(n)
	if err != nil {
		return nil, err
	}
	key := new(cache.Hash).Text("cgo").Keys(content).Key()
	var files []cgo.File
	if r.store.disk.Get(key, &files) {
		return files, nil
	}
	env, err := r.cgoEnv()
	if err != nil {
		return nil, err
	}
	if files, err = cgo.Translate(ctx, r.tool(), n.Package, env); err != nil {
		return nil, err
	}
	for _, name := range slices.Concat(n.CgoFiles, cgo.Headers(n.Package)) {
		if _, err := r.read(n, name); err != nil { // notices a file that was saved while cgo ran
			return nil, err
		}
	}
	r.store.put(key, files)
	return files, nil
}
