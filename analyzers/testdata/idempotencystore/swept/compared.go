package swept

import (
	"database/sql"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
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

// Folded compares by way of a function of strings.
func (s *Receipts) Folded(w http.ResponseWriter, r *http.Request) {
	key := r.Header.Get("Idempotency-Key")
	s.mu.Lock()
	defer s.mu.Unlock()
	if earlier, ok := s.byKey[key]; !ok {
		s.byKey[key] = receipt{r.FormValue("order"), "done"}
	} else if strings.EqualFold(earlier.payload, r.FormValue("order")) {
		_, _ = io.WriteString(w, earlier.answer)
	}
}

// The cache only saves a trip to the table, whose index may reject a second row.
func CacheBeforeInsert(r *http.Request, cache *redis.Client, db *sql.DB) {
	key := r.Header.Get("Idempotency-Key")
	if cache.Exists(r.Context(), key).Val() > 0 {
		return
	}
	if _, err := db.ExecContext(r.Context(), "INSERT INTO claims (key) VALUES ($1)", key); err == nil {
		cache.Set(r.Context(), key, 1, 0)
		cache.PExpireAt(r.Context(), key, time.Now().Add(time.Hour))
	}
}
