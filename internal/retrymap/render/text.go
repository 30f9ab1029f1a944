package render

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/escape"
	"github.com/retrylint/retrylint/internal/retrymap"
)

const (
	textRow = "%9s  %9s  %-7s  %s\n"
	// textCalls is how many of a row's calls are listed when the map is abridged.
	textCalls = 2
)

func writeText(out *bytes.Buffer, m retrymap.Map, top int) error {
	shown, rest := cut(m.Rows, top)
	if len(shown) > 0 {
		fmt.Fprintf(out, textRow, "REQUESTS", "TIME", "REPEAT", "OPERATION")
	}
	for _, row := range shown {
		lines := rowLines(row, top > 0)
		fmt.Fprintf(out, textRow, row.Requests, row.Time, row.Repeat.Safety, escape.Text(lines[0]))
		for _, line := range lines[1:] {
			fmt.Fprintf(out, textRow, "", "", "", escape.Text(line))
		}
	}
	footer := notes(m)
	if len(rest) > 0 {
		footer = slices.Insert(footer, 0, restSummary(rest))
	}
	if len(shown) > 0 && len(footer) > 0 {
		out.WriteByte('\n')
	}
	for _, line := range footer {
		fmt.Fprintln(out, escape.Text(line))
	}
	return nil
}

func rowLines(row retrymap.Row, abridge bool) []string {
	lines, calls := []string{abridged(row.Entries, entryName)}, row.Calls
	if abridge {
		calls = calls[:min(len(calls), textCalls)]
	} else {
		lines = nil
		for _, entry := range row.Entries {
			lines = append(lines, entry.Name)
		}
	}
	header := len(lines) - 1
	if len(row.Deadlines) == 0 && row.Time == retrymap.Forever {
		lines[header] += ", with no deadline"
	}
	for _, s := range steps(row.Stack) {
		if s.Kind == deadlineKind && s.Pos == "" {
			lines[header] += ", " + s.Figure + ": " + s.Name
			continue
		}
		line := "  " + s.Figure + ": " + located(s.Name, s.Pos)
		if len(s.Details) > 0 {
			line += " (" + strings.Join(s.Details, "; ") + ")"
		}
		lines = append(lines, line)
	}
	for _, call := range calls {
		lines = append(lines, "  -> "+located(call.String(), call.Pos.String()))
	}
	if more := len(row.Calls) - len(calls); more > 0 {
		lines[len(lines)-1] += fmt.Sprintf(" (+%d more)", more)
	}
	if row.Repeat.Safety == retrymap.Unsafe && row.Repeat.Why != "" && row.Requests != retrymap.Times(1) {
		lines = append(lines, "  unsafe: "+row.Repeat.Why)
	}
	return lines
}

func located(name, pos string) string {
	if pos == "" {
		return name
	}
	return name + " at " + pos
}
