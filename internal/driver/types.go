package driver

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"sync"

	"github.com/retrylint/retrylint/internal/driver/decls"
)

// loadTypes makes sure that each of some settled packages has its types.
func (r *runner) loadTypes(ctx context.Context, nodes []*node) error {
	var group sync.WaitGroup
	for _, n := range nodes {
		group.Go(func() {
			n.typesOnce.Do(func() { n.typesErr = r.declare(ctx, n) })
		})
	}
	group.Wait()
	for _, n := range nodes {
		if n.typesErr != nil {
			return blame(n, n.typesErr)
		}
	}
	return nil
}

// declare type-checks only what importers can see of a package, and loads only the imports that this mentions.
func (r *runner) declare(ctx context.Context, n *node) error {
	if n.ImportPath == "unsafe" {
		n.types = types.Unsafe
		return nil
	}
	var files []*ast.File
	var needed []*node
	err := r.work(ctx, func() (err error) {
		if files, err = r.parse(ctx, n, outlineOnly); err != nil {
			return err
		}
		needed = n.prune(files)
		return nil
	})
	if err != nil {
		return err
	}
	if err := r.loadTypes(ctx, needed); err != nil {
		return err
	}
	return r.work(ctx, func() (err error) {
		n.types, err = r.checkTypes(n, files, nil)
		return err
	})
}

// prune cuts files down to what importers can see, and returns the imports that are left.
func (n *node) prune(files []*ast.File) []*node {
	decls.Prune(files, func(path string) string {
		if imported := n.imported(path); imported != nil {
			return imported.Name
		}
		return path // "C"
	})
	var needed []*node
	seen := map[*node]bool{nil: true}
	for _, file := range files {
		for _, spec := range file.Imports {
			if imported := n.imported(decls.ImportPath(spec)); !seen[imported] {
				seen[imported] = true
				needed = append(needed, imported)
			}
		}
	}
	return needed
}

// checkTypes type-checks files, whose imports must be loaded. Without info, it skips function bodies.
func (r *runner) checkTypes(n *node, files []*ast.File, info *types.Info) (*types.Package, error) {
	// Removing code leaves soft errors behind, such as an unused import.
	complete := info != nil && n.own()
	var first error
	config := types.Config{
		Importer:         importer{n},
		GoVersion:        n.goVersion(),
		Sizes:            types.SizesFor("gc", r.env["GOARCH"]),
		IgnoreFuncBodies: info == nil,
		FakeImportC:      n.Standard,
		Error: func(err error) {
			if typeErr, _ := errors.AsType[types.Error](err); first == nil && (complete || !typeErr.Soft) {
				first = err
			}
		},
	}
	if info == nil {
		config.GoVersion = "" // an outline has lost the build lines that raise a file's version
	}
	pkg, _ := config.Check(n.Path(), r.fset, files, info)
	return pkg, first
}

// importer resolves the imports of one package.
type importer struct{ from *node }

func (i importer) Import(path string) (*types.Package, error) {
	if imported := i.from.imported(path); imported != nil {
		return imported.types, nil
	}
	return nil, fmt.Errorf("the go command did not list %s", path)
}
