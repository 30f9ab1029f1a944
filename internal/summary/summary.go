// Package summary defines what one package tells its importers.
package summary

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/retrylint/retrylint/internal/ir"
)

// Unit is the encoded summaries of one package. It is immutable.
type Unit struct {
	Path       string
	Dependency bool
	Data       []byte

	once    sync.Once
	decoded *ir.Package
}

// Fact is a package's own unit and those of all that it imports, sorted by path.
// It carries them all because go vet drops the facts of indirect imports. It holds no absolute position.
type Fact struct {
	Units []*Unit
}

// AFact marks Fact as an analysis fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return fmt.Sprintf("summaries of %d packages", len(f.Units)) }

// gob numbers types in the order in which a process first meets them. Meeting these first keeps equal units equal.
func init() { Encode(&ir.Package{}) }

// Encode returns a package's unit.
func Encode(pkg *ir.Package) *Unit {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(pkg); err != nil {
		panic(err) // only a type that gob cannot encode fails
	}
	unit := &Unit{Path: pkg.Path, Dependency: pkg.Dependency, Data: data.Bytes()}
	unit.once.Do(func() { unit.decoded = pkg })
	return unit
}

// Package returns the summaries in the unit.
func (u *Unit) Package() *ir.Package {
	u.once.Do(func() {
		u.decoded = new(ir.Package)
		if err := gob.NewDecoder(bytes.NewReader(u.Data)).Decode(u.decoded); err != nil {
			panic(fmt.Sprintf("the summaries of %s are damaged: %v", u.Path, err))
		}
	})
	return u.decoded
}

// Library is the units that one package, or the retry map, can see.
type Library struct {
	units map[string]*Unit
	own   []*ir.Package
}

// NewLibrary returns a library of the units in some facts.
func NewLibrary(facts ...*Fact) *Library {
	l := &Library{units: map[string]*Unit{}}
	for _, fact := range facts {
		for _, unit := range fact.Units {
			l.units[unit.Path] = unit
		}
	}
	return l
}

// Package returns the summaries of an import path, or nil.
func (l *Library) Package(path string) *ir.Package {
	if unit := l.units[path]; unit != nil {
		return unit.Package()
	}
	return nil
}

// Function returns the summary of a function, or nil.
func (l *Library) Function(name string) *ir.Function {
	if pkg := l.Package(ir.PathOf(name)); pkg != nil {
		return pkg.Function(name)
	}
	return nil
}

// IsOwn reports whether an import path is one of the user's packages.
func (l *Library) IsOwn(path string) bool { return l.units[path] != nil && !l.units[path].Dependency }

// Own returns the summaries of the user's packages, sorted by path.
func (l *Library) Own() []*ir.Package {
	if l.own == nil {
		l.own = []*ir.Package{}
		for _, unit := range l.sorted() {
			if !unit.Dependency {
				l.own = append(l.own, unit.Package())
			}
		}
	}
	return slices.Clip(l.own)
}

// Beside returns the summaries of the packages whose path starts with the same three elements, which name a repository on most hosts.
func (l *Library) Beside(path string) (packages []*ir.Package) {
	elements := strings.SplitN(path, "/", 4)
	repository := strings.Join(elements[:min(3, len(elements))], "/") + "/"
	for _, unit := range l.units {
		if strings.HasPrefix(unit.Path+"/", repository) {
			packages = append(packages, unit.Package())
		}
	}
	return packages
}

func (l *Library) sorted(more ...*Unit) []*Unit {
	units := slices.AppendSeq(more, maps.Values(l.units))
	slices.SortFunc(units, func(a, b *Unit) int { return cmp.Compare(a.Path, b.Path) })
	return units
}

// Fact returns the fact of a package that sees this library.
func (l *Library) Fact(pkg *ir.Package) *Fact {
	return &Fact{Units: l.sorted(Encode(exported(pkg)))}
}
