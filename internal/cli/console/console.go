// Package console holds what every command shares in talking to its user: exit codes, notes and progress.
package console

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/retrylint/retrylint/internal/report"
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
		lines[i] = report.Escape(strings.TrimSpace(line))
	}
	fmt.Fprintln(stderr, "retrylint:", strings.Join(lines, "\n    "))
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

// Progress keeps a count of packages on a terminal, once the work has taken two seconds.
// Call stop before anything else is written.
func Progress(stderr io.Writer) (update func(done, total int), stop func()) {
	if !IsTerminal(stderr) {
		return func(int, int) {}, func() {}
	}
	return showProgress(stderr)
}

func showProgress(terminal io.Writer) (update func(done, total int), stop func()) {
	const quietFor, redrawEvery, clearLine = 2 * time.Second, 100 * time.Millisecond, "\r\x1b[K"
	updates, stopped := make(chan string), make(chan struct{})
	go func() {
		defer close(stopped)
		status, shown := "loading packages", false
		for redraw := time.NewTimer(quietFor); ; {
			select {
			case <-redraw.C:
				fmt.Fprint(terminal, clearLine, "retrylint: ", status)
				shown = true
				redraw.Reset(redrawEvery)
			case next, open := <-updates:
				if status = next; open {
					continue
				}
				if shown {
					fmt.Fprint(terminal, clearLine)
				}
				return
			}
		}
	}()
	update = func(done, total int) { updates <- fmt.Sprintf("%d of %d packages", done, total) }
	return update, func() {
		close(updates)
		<-stopped
	}
}
