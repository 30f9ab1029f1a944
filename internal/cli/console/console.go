// Package console holds what every command shares in talking to its user: flags, exit codes, notes and progress.
package console

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/retrylint/retrylint/internal/escape"
)

// The exit codes, the same in every format.
const (
	Clean       = 0
	NotAnalysed = 1
	WrongUsage  = 2
	Findings    = 3
)

// Notef writes a message that may hold users' text. Its further lines are indented.
func Notef(stderr io.Writer, format string, args ...any) {
	lines := strings.Split(strings.TrimSpace(fmt.Sprintf(format, args...)), "\n")
	for i, line := range lines {
		lines[i] = escape.Text(strings.TrimSpace(line))
	}
	fmt.Fprintln(stderr, "retrylint:", strings.Join(lines, "\n    "))
}

// Show writes a command's whole output and returns the exit code.
func Show(text string, stdout, stderr io.Writer) int {
	if _, err := io.WriteString(stdout, text); err != nil {
		Notef(stderr, "%v", err)
		return NotAnalysed
	}
	return Clean
}

// IsTerminal reports whether w is a terminal that understands ANSI escapes.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// WantsColour reports whether output to w should be coloured.
func WantsColour(w io.Writer) bool {
	return IsTerminal(w) && os.Getenv("NO_COLOR") == ""
}
