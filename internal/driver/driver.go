// Package driver loads packages and runs the analysis for the command, without compiling anything.
package driver

import (
	"context"
	"errors"

	"github.com/retrylint/retrylint/internal/check"
	"github.com/retrylint/retrylint/internal/driver/golist"
	"github.com/retrylint/retrylint/internal/settings"
	"github.com/retrylint/retrylint/internal/summary"
)

// ErrNoPackages is the error of a run whose patterns name no package at all.
var ErrNoPackages = errors.New("no Go packages match")

// Request says what to analyse.
type Request struct {
	// Dir is where the go command runs: inside one module or workspace.
	Dir string
	// NoWorkspace loads the module by itself, whatever a go.work says.
	NoWorkspace bool
	Patterns    []string
	Tags        string
	Settings    settings.Settings
	// WantUnits fills Response.Units in place of Response.Findings.
	WantUnits bool
	// Progress, if set, is called from one goroutine at a time as packages finish.
	Progress func(done, total int)
}

func (r Request) tool() golist.Tool {
	return golist.Tool{Dir: r.Dir, NoWorkspace: r.NoWorkspace}
}

// Response is the outcome of a run. Findings are sorted and free of duplicates.
type Response struct {
	Findings []Finding
	Broken   []Broken
	// Units holds, sorted by path, the whole unit of each of the user's packages and the unit of each dependency.
	Units []*summary.Unit
	// Matched lists the import paths that the patterns named.
	Matched []string
	// MatchedOwn is set if one of them is the user's, and so can have findings.
	MatchedOwn bool
}

// Place is a position in a file as it is on disk; line directives are ignored.
type Place struct {
	// File is absolute and below Request.Dir as that was spelt, if the file is there.
	File string
	// Line and Column count from 1, and Column in bytes.
	Line, Column int
}

// Finding is one mistake.
type Finding struct {
	Place
	Rule, Message string
	// Package is the import path.
	Package string
	Steps   []Step
	HasFix  bool
}

// Step is one place that a proof passes through.
type Step struct {
	Place
	Message string
}

// Broken is a package that the patterns named and that could not be analysed, for its own fault or that of an import.
type Broken struct {
	Package, Dir string
	// Cause names files by their absolute paths.
	Cause string
}

// Run analyses the packages. An error means that nothing could be loaded, and names the cause.
func Run(ctx context.Context, req Request) (Response, error) {
	return run(ctx, req, check.Run)
}
