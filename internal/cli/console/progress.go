package console

import (
	"fmt"
	"io"
	"time"
)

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
