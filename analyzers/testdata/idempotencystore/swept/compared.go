package swept

import (
	"io"
	"net/http"
	"sync"
)

type receipt struct{ payload, answer string }

// Receipts compares a field of the entry that it has stored.
type Receipts struct {
	mu    sync.Mutex
	byKey map[string]receipt
}

func (s *Receipts) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	key := r.Header.Get("Idempotency-Key")
	payload, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	defer s.mu.Unlock()
	if earlier, ok := s.byKey[key]; !ok {
		s.byKey[key] = receipt{string(payload), "done"}
	} else if earlier.payload == string(payload) {
		_, _ = io.WriteString(w, earlier.answer)
	}
}
