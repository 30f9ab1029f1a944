// Package swept removes its keys in a sweep.
package swept

import (
	"net/http"
	"sync"
)

type Orders struct {
	mu   sync.Mutex
	seen map[string]struct{}
}

func (o *Orders) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	o.mu.Lock()
	defer o.mu.Unlock()
	key := r.Header.Get("Idempotency-Key")
	if _, seen := o.seen[key]; seen {
		w.WriteHeader(http.StatusConflict)
		return
	}
	o.seen[key] = struct{}{}
}

func (o *Orders) Sweep() {
	o.mu.Lock()
	defer o.mu.Unlock()
	clear(o.seen)
}
