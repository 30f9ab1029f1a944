package render

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/retrylint/retrylint/internal/escape"
	"github.com/retrylint/retrylint/internal/retrymap"
)

func writeMermaid(out *bytes.Buffer, m retrymap.Map, top int) error {
	out.WriteString("flowchart LR\n")
	shown, rest := cut(m.Rows, top)
	for i, row := range shown {
		fmt.Fprintf(out, "  r%d([%s])\n", i, label(abridged(row.Entries, entryName)))
		for j, s := range steps(row.Stack) {
			shape := "[%s]"
			if s.Kind == deadlineKind {
				shape = "{{%s}}"
			}
			fmt.Fprintf(out, "    --> r%ds%d"+shape+"\n", i, j, label(s.Figure, s.Name, s.Pos))
		}
		verdict := fmt.Sprintf("%s, time %s, repeat %s", amount(row.Requests, "request"), row.Time, row.Repeat.Safety)
		fmt.Fprintf(out, "    --> r%dc[[%s]]\n", i, label(abridged(row.Calls, retrymap.Call.String), row.Calls[0].Pos.String(), verdict))
	}
	footer := notes(m)
	if len(rest) > 0 {
		footer = append(footer, restSummary(rest))
	}
	if len(footer) > 0 {
		fmt.Fprintf(out, "  notes[%s]\n", label(footer...))
	}
	return nil
}

// label quotes lines of text. Labels may hold Markdown, HTML, formulas, icons and directives, so
// all but plainly harmless characters become entity codes.
func label(lines ...string) string {
	var escaped []string
	for _, line := range lines {
		var text strings.Builder
		for _, r := range escape.Text(line) {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,./", r) {
				text.WriteRune(r)
			} else {
				fmt.Fprintf(&text, "#%d;", r)
			}
		}
		if line != "" {
			escaped = append(escaped, text.String())
		}
	}
	return `"` + strings.Join(escaped, "<br>") + `"`
}
