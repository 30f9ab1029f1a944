// Package once stands for a library that keeps idempotency keys in a way that its users cannot change.
package once

import (
	"net/http"
	"sync"
)

// Keys remembers the requests that it has seen.
type Keys struct{ seen sync.Map }

// First reports whether the request's key is new.
func (k *Keys) First(r *http.Request) bool {
	_, seen := k.seen.LoadOrStore(r.Header.Get("Idempotency-Key"), true)
	return !seen
}
