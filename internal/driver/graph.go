package driver

import (
	"fmt"
	"go/types"
	"slices"
	"sync"

	"github.com/retrylint/retrylint/internal/cache"
	"github.com/retrylint/retrylint/internal/driver/cgo"
	"github.com/retrylint/retrylint/internal/driver/golist"
	"github.com/retrylint/retrylint/internal/summary"
)

// node is one package in a run.
type node struct {
	*golist.Package
	source  summary.Source
	imports []*node

	// done is closed once the fields below it are final.
	done chan struct{}
	// err says why the package is broken.
	err error
	// typesKey changes whenever importers could see other types, and factKey whenever the fact changes.
	typesKey, factKey cache.Key
	outcome

	// The types are those of the analysis, if it ran, and are otherwise made when an importer first asks.
	typesOnce sync.Once
	types     *types.Package
	typesErr  error
}

// outcome is what the analysis of a package leaves behind.
type outcome struct {
	fact  *summary.Fact
	whole *summary.Unit
	// findings name their files without the folder.
	findings []Finding
	surface  cache.Key
}

// buildGraph links the packages. The graph has no cycle: the package that would close one is broken.
func buildGraph(packages []*golist.Package) []*node {
	nodes := make([]*node, len(packages))
	byID := make(map[string]*node, len(packages))
	for i, p := range packages {
		nodes[i] = &node{Package: p, done: make(chan struct{})}
		byID[p.ImportPath] = nodes[i]
	}
	linked := make(map[*node]bool, len(nodes)) // false while the node's imports are being linked
	var link func(n *node)
	link = func(n *node) {
		if _, seen := linked[n]; seen {
			return
		}
		linked[n] = false
		for _, id := range n.importIDs() {
			imported := byID[id]
			if imported == nil {
				n.err = fmt.Errorf("cannot find the imported package %s", id)
				continue
			}
			if link(imported); !linked[imported] {
				n.err = fmt.Errorf("import cycle through %s", imported.Path())
				continue
			}
			n.imports = append(n.imports, imported)
		}
		if n.Error != nil {
			n.err = n.Error
		}
		n.describe()
		linked[n] = true
	}
	for _, n := range nodes {
		link(n)
	}
	return nodes
}

func (n *node) importIDs() []string {
	ids := slices.DeleteFunc(slices.Clone(n.Imports), func(id string) bool { return id == "C" })
	if n.translated() {
		ids = append(ids, cgo.Imports...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (n *node) describe() {
	n.source = summary.Source{Path: n.Path(), Standard: n.Standard}
	if n.Module != nil {
		n.source.Module, n.source.Dependency = n.Module.Path, n.Module.Version != ""
	}
	for _, imported := range n.imports {
		n.source.Imports = append(n.source.Imports, imported.Path())
	}
}

// imported returns the package that a path in n's source stands for, or nil.
func (n *node) imported(path string) *node {
	if id, ok := n.ImportMap[path]; ok {
		path = id
	}
	for _, imported := range n.imports {
		if imported.ImportPath == path {
			return imported
		}
	}
	return nil
}

// own reports whether the package is the user's.
func (n *node) own() bool {
	return !n.source.Standard && !n.source.Dependency
}

// reported reports whether the run wants the package's findings.
func (n *node) reported() bool {
	return !n.DepOnly && n.own()
}

// translated reports whether cgo must run. The standard library exports nothing that comes from C.
func (n *node) translated() bool {
	return len(n.CgoFiles) > 0 && !n.Standard
}

// goVersion returns the version of the language that the package is written in, or "" if it names none.
func (n *node) goVersion() string {
	if n.Module == nil || n.Module.GoVersion == "" {
		return ""
	}
	return "go" + n.Module.GoVersion
}
