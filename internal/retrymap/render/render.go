// Package render writes a retry map for people and for programs.
package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/retrylint/retrylint/internal/retrymap"
)

// DefaultTop is a number of rows that can be read in one go.
const DefaultTop = 15

// A Format writes a map. The text and mermaid formats show the worst top rows, or all if top is 0.
type Format func(w io.Writer, m retrymap.Map, top int) error

var formats = map[string]Format{"text": writeText, "json": writeJSON, "mermaid": writeMermaid, "html": writeHTML}

// Lookup returns the format of this name.
func Lookup(name string) (Format, error) {
	format, ok := formats[name]
	if !ok {
		return nil, fmt.Errorf("unknown format %q; the map has %s", name, strings.Join(slices.Sorted(maps.Keys(formats)), ", "))
	}
	return format, nil
}

// notPlain finds what encoding/json leaves as it is, though a terminal or a CI log acts on it.
var notPlain = regexp.MustCompile(`[^\PC\n]|##\[`)

func writeJSON(w io.Writer, m retrymap.Map, _ int) error {
	data, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, notPlain.ReplaceAllStringFunc(string(data), func(text string) string {
		var escaped strings.Builder
		for _, unit := range utf16.Encode([]rune(text)) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
		return escaped.String()
	}))
	return err
}

func cut(rows []retrymap.Row, top int) (shown, rest []retrymap.Row) {
	if top <= 0 || top > len(rows) {
		top = len(rows)
	}
	return rows[:top], rows[top:]
}

func flush(w io.Writer, out *bytes.Buffer) error {
	_, err := out.WriteTo(w)
	return err
}
