// Package escape keeps users' text inert in terminals and CI logs.
package escape

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// logCommand starts a command anywhere in a line of a GitHub Actions or Azure Pipelines log.
const logCommand = "##["

// Text makes text safe to show as one line of a terminal or a CI log.
// Whatever could move the cursor, reorder the text or start a workflow command is spelt as in a Go string.
func Text(s string) string {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 || !unicode.IsGraphic(r) {
			quoted := strconv.Quote(s[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	safe := strings.ReplaceAll(out.String(), logCommand, `##\x5b`)
	if strings.HasPrefix(strings.TrimSpace(safe), "::") {
		return strings.Replace(safe, ":", `\x3a`, 1)
	}
	return safe
}

// JSON writes a value with all that Text guards against spelt as JSON escapes, which leaves the value unchanged.
func JSON(out *bytes.Buffer, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	for _, r := range strings.ReplaceAll(string(data), logCommand, `##\u005b`) {
		if r == '\n' || unicode.IsGraphic(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(out, `\u%04x`, unit)
		}
	}
	return out.WriteByte('\n')
}
