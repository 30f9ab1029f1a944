// Package sim runs summaries abstractly. A survey follows every path of a function once, merging paths where they
// meet. Each loop that holds a remote call is then probed: run again with that call succeeding, and failing in each
// way. What the loop does then, and not what it looks like, says whether it is a retry and what kind.
package sim

import (
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/settings"
)

// Library gives access to the summaries that a package can see.
type Library interface {
	// Package returns the summaries of an import path, or nil.
	Package(path string) *ir.Package
	// Own returns those of the user's packages.
	Own() []*ir.Package
	// Beside returns those of the packages in the same repository as an import path.
	Beside(path string) []*ir.Package
}

// Program runs functions as one package sees them. It is not safe for concurrent use.
type Program struct {
	library  Library
	home     *ir.Package
	settings settings.Model
	// Whole makes a run follow every call that can reach a remote one, and every implementation of an interface.
	Whole bool

	clock     uint64
	codes     map[string]*code
	variables map[string]*cell
	sentinels map[string]*value
	traced    map[string]*trace
	fields    map[slot]*trace
	owners    map[string]bool
	// notRetries holds the loops and calls that have turned out to go on after a success.
	notRetries map[uint64]bool
	// wasted counts the steps of the trials that found no retry of a call in a loop.
	wasted   map[uint64]int
	origins  map[*ir.Function]*origin
	callers  map[*ir.Package]map[string][]*ir.Function
	concrete map[string][]string
	served   map[*ir.Package]bool
	reaching map[*ir.Function]bool
}

// NewProgram returns a program as the home package sees it.
func NewProgram(home *ir.Package, library Library, set settings.Model) *Program {
	return &Program{
		library: library, home: home, settings: set,
		codes: map[string]*code{}, variables: map[string]*cell{}, sentinels: map[string]*value{},
		traced: map[string]*trace{}, fields: map[slot]*trace{}, owners: map[string]bool{},
		notRetries: map[uint64]bool{}, wasted: map[uint64]int{}, origins: map[*ir.Function]*origin{},
		callers: map[*ir.Package]map[string][]*ir.Function{}, concrete: map[string][]string{}, served: map[*ir.Package]bool{},
		reaching: map[*ir.Function]bool{},
	}
}

func (p *Program) tick() uint64 {
	p.clock++
	return p.clock
}

// Package returns the summaries of the package that declares a name, or nil.
func (p *Program) Package(name string) *ir.Package {
	path := ir.PathOf(name)
	if path == p.home.Path {
		return p.home
	}
	return p.library.Package(path)
}

// code is what a name stands for: a model, a summary, or neither.
type code struct {
	name, path string
	id         uint64
	native     native
	fn         *ir.Function
	pkg        *ir.Package
	constants  []*value
	// exits is set if the function ends the process or the goroutine.
	exits bool
}

func (p *Program) code(name string) *code {
	c := p.codes[name]
	if c == nil {
		c = &code{name: name, path: ir.PathOf(name), id: hashText(name)}
		if c.pkg = p.Package(name); c.pkg != nil {
			c.fn = c.pkg.Function(name)
		}
		c.native = p.model(c)
		c.exits = known.Exits(ir.Base(name)) || c.fn != nil && slices.ContainsFunc(c.fn.Blocks[0].Instrs, func(in ir.Instr) bool {
			return in.Op == ir.Call && in.Mode == ir.Direct && known.Exits(ir.Base(in.Name)) && len(in.More.Results) == 0
		})
		p.codes[name] = c
	}
	return c
}

func (p *Program) typeOf(name string) *ir.Type {
	if pkg := p.Package(name); pkg != nil {
		return pkg.Type(strings.TrimPrefix(name, "*"))
	}
	return nil
}

// tagOf returns a field's name in JSON or YAML, or "".
func (p *Program) tagOf(s slot) string {
	if t := p.typeOf(s.owner); t != nil {
		for _, field := range t.Fields {
			if field.Name == s.name {
				return field.Tag
			}
		}
	}
	return ""
}

// ownPackages returns the user's packages that are in sight.
func (p *Program) ownPackages() []*ir.Package { return append(p.library.Own(), p.home) }

// EmbedsDatabase reports whether the only SQL drivers in sight keep their data in this process.
func (p *Program) EmbedsDatabase() bool {
	embedded := false
	for _, pkg := range p.ownPackages() {
		if embedded = embedded || pkg.EmbeddedSQL; pkg.NetworkedSQL {
			return false
		}
	}
	return embedded
}

// Callers returns the functions of a function's own package that call it or refer to it. Tests are left out.
func (p *Program) Callers(fn *ir.Function) []*ir.Function {
	return p.callersIn(p.Package(fn.Name), fn)
}

func (p *Program) callersIn(pkg *ir.Package, fn *ir.Function) []*ir.Function {
	index, ok := p.callers[pkg]
	if !ok {
		index = map[string][]*ir.Function{}
		for _, caller := range pkg.Functions {
			caller.References(func(name string) {
				if !caller.Is(ir.InTest) && name != caller.Name && !slices.Contains(index[name], caller) {
					index[name] = append(index[name], caller)
				}
			})
		}
		p.callers[pkg] = index
	}
	return index[fn.Name]
}

// implementations returns the concrete types that the user's visible code converts to an interface.
func (p *Program) implementations(iface string) []string {
	types, ok := p.concrete[iface]
	if ok {
		return types
	}
	packages := []*ir.Package{p.home, p.Package(iface)}
	if p.Whole {
		packages = p.library.Own()
	}
	for _, pkg := range packages {
		if pkg == nil || pkg.Dependency {
			continue
		}
		for _, b := range pkg.Boxes {
			if b.Interface == iface && !slices.Contains(types, b.Concrete) {
				types = append(types, b.Concrete)
			}
		}
	}
	p.concrete[iface] = types
	return types
}
