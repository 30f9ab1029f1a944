// Package summary defines what one package tells its importers.
package summary

import "slices"

// Unit is the encoded summaries of one package's functions. It is immutable and holds no absolute position.
type Unit struct {
	Path string
	Data []byte
	// Needs lists the import paths of the units that these functions call into.
	Needs []string
}

// Fact is a package's own unit, if it has one, and every unit that this needs, sorted by path.
// It carries them all because go vet drops the facts of indirect imports.
type Fact struct {
	Units []*Unit
}

// AFact marks Fact as an analysis fact.
func (*Fact) AFact() {}

// Source describes a package by what every driver knows before it reads any function body.
type Source struct {
	Path    string
	Imports []string
	// Standard is set for the standard library, and Dependency for any other package whose module has a version.
	Standard, Dependency bool
}

// Matters reports whether the package's function bodies can affect a finding.
func (s Source) Matters() bool {
	if s.Standard {
		return false
	}
	return !s.Dependency || slices.ContainsFunc(s.Imports, func(path string) bool {
		return path == "context" || path == "net/http" || path == "time"
	})
}
