package cli

import (
	"os"
	"runtime/debug"
	"sync"
)

// gcPercent trades some memory for time: most of what a run allocates is short-lived.
const gcPercent = 130

// reserveHeadroom takes address space that is never touched. The collector counts it as live, so it runs
// seldom while the heap is small and at its usual pace once memory matters.
var reserveHeadroom = sync.OnceValue(func() []byte { return make([]byte, 64<<20) })

func tuneCollector() {
	reserveHeadroom()
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
}
