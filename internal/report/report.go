// Package report writes findings in each output format.
package report

import (
	"bytes"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/files"
	"github.com/retrylint/retrylint/internal/settings"
	"github.com/retrylint/retrylint/internal/source"
	"github.com/retrylint/retrylint/internal/spell"
)

// Report is the outcome of a run.
type Report struct {
	Findings []Finding
	// Errors say what could not be analysed.
	Errors []string
	// Sources holds every file that a finding or a step names.
	Sources source.Files
	// Dir is the working directory, and Root the top of the repository.
	Dir, Root string
	Version   string
}

// Finding is a finding with what the command adds to it.
type Finding struct {
	driver.Finding
	Severity    settings.Severity
	Fingerprint string
}

// Format renders a report.
type Format func(*bytes.Buffer, Report) error

var formats = map[string]Format{"text": text, "json": plainJSON, "sarif": sarif, "github": github, "gitlab": gitlab}

// Named returns the format of that name.
func Named(name string) (Format, error) {
	return formats[name], spell.Check("format", name, slices.Sorted(maps.Keys(formats)))
}

// Write writes a whole report.
func (format Format) Write(w io.Writer, r Report) error {
	var out bytes.Buffer
	if err := format(&out, r); err != nil {
		return err
	}
	_, err := out.WriteTo(w)
	return err
}

// repositoryPath returns a file's name as CI services want it.
func (r Report) repositoryPath(file string) string {
	return filepath.ToSlash(files.Rel(r.Root, file))
}
