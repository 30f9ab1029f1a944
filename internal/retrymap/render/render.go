// Package render writes a retry map for people and for programs.
package render

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/escape"
	"github.com/retrylint/retrylint/internal/retrymap"
)

// DefaultTop is a number of rows that can be read in one go.
const DefaultTop = 15

// A Format renders a map. The text and mermaid formats show the worst top rows, or all if top is 0.
type Format func(out *bytes.Buffer, m retrymap.Map, top int) error

var formats = map[string]Format{"text": writeText, "json": writeJSON, "mermaid": writeMermaid, "html": writeHTML}

// Lookup returns the format of this name.
func Lookup(name string) (Format, error) {
	format, ok := formats[name]
	if !ok {
		return nil, fmt.Errorf("unknown format %q; the map has %s", name, strings.Join(slices.Sorted(maps.Keys(formats)), ", "))
	}
	return format, nil
}

// Write writes a whole map.
func (format Format) Write(w io.Writer, m retrymap.Map, top int) error {
	var out bytes.Buffer
	if err := format(&out, m, top); err != nil {
		return err
	}
	_, err := out.WriteTo(w)
	return err
}

func writeJSON(out *bytes.Buffer, m retrymap.Map, _ int) error {
	return escape.JSON(out, m)
}

func cut(rows []retrymap.Row, top int) (shown, rest []retrymap.Row) {
	if top <= 0 || top > len(rows) {
		top = len(rows)
	}
	return rows[:top], rows[top:]
}
