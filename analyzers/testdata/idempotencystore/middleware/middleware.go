// Package middleware keeps keys behind an interface, as frameworks do. Only its last handler has a mistake.
package middleware

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/singleflight"
)

type Record struct {
	Digest [32]byte
	Status int
	Body   []byte
}

type Store interface {
	Claim(ctx context.Context, key string) (bool, error)
	Load(ctx context.Context, key string) (*Record, error)
	Save(ctx context.Context, key string, record Record) error
}

type redisStore struct {
	client *redis.Client
	ttl    time.Duration
}

func NewStore(client *redis.Client) Store { return &redisStore{client, 24 * time.Hour} }

func (s *redisStore) Claim(ctx context.Context, key string) (bool, error) {
	return s.client.SetNX(ctx, "lock:"+key, 1, time.Minute).Result()
}

func (s *redisStore) Load(ctx context.Context, key string) (*Record, error) {
	data, err := s.client.Get(ctx, key).Bytes()
	if err != nil {
		return nil, err
	}
	var record Record
	return &record, json.Unmarshal(data, &record)
}

func (s *redisStore) Save(ctx context.Context, key string, record Record) error {
	data, _ := json.Marshal(record)
	return s.client.Set(ctx, key, data, s.ttl).Err()
}

func Once(store Store, work func([]byte) []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, key := r.Context(), r.Header.Get("Idempotency-Key")
		body, _ := io.ReadAll(r.Body)
		if record, err := store.Load(ctx, key); err == nil {
			if record.Digest != sha256.Sum256(body) {
				w.WriteHeader(http.StatusUnprocessableEntity)
				return
			}
			w.Write(record.Body)
			return
		}
		if won, _ := store.Claim(ctx, key); won {
			store.Save(ctx, key, Record{Digest: sha256.Sum256(body), Body: work(body)})
		}
	}
}

type Handlers struct {
	Keys  *redis.Client
	Locks interface {
		Lock(ctx context.Context, name string) (unlock func(), err error)
	}
	Work    func([]byte) []byte
	flights singleflight.Group
}

// DigestInName cannot replay a result for another payload.
func (h *Handlers) DigestInName(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	name := fmt.Sprintf("%s:%x", r.Header.Get("Idempotency-Key"), sha256.Sum256(body))
	if h.Keys.SetNX(r.Context(), name, "", time.Hour).Val() {
		h.Keys.Set(r.Context(), name, h.Work(body), redis.KeepTTL)
	}
	io.WriteString(w, h.Keys.Get(r.Context(), name).Val())
}

func (h *Handlers) UnderDistributedLock(w http.ResponseWriter, r *http.Request) {
	key := r.Header.Get("Idempotency-Key")
	unlock, err := h.Locks.Lock(r.Context(), key)
	if err != nil {
		return
	}
	defer unlock()
	if h.Keys.Exists(r.Context(), key).Val() == 0 {
		h.Keys.Set(r.Context(), key, 1, time.Hour)
	}
}

func (h *Handlers) UnderWatch(w http.ResponseWriter, r *http.Request) {
	ctx, key := r.Context(), r.Header.Get("Idempotency-Key")
	h.Keys.Watch(ctx, func(tx *redis.Tx) error {
		if tx.Exists(ctx, key).Val() > 0 {
			return nil
		}
		_, err := tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error { return pipe.Set(ctx, key, 1, time.Hour).Err() })
		return err
	}, key)
}

func (h *Handlers) ExpiryInPipeline(w http.ResponseWriter, r *http.Request) {
	ctx, key := r.Context(), r.Header.Get("Idempotency-Key")
	pipe := h.Keys.TxPipeline()
	pipe.HSetNX(ctx, key, "state", "pending")
	pipe.Expire(ctx, key, time.Hour)
	pipe.Exec(ctx)
}

// SetWithOneExpiry gives the whole set a lifetime.
func (h *Handlers) SetWithOneExpiry(w http.ResponseWriter, r *http.Request) {
	today := "seen:" + time.Now().Format(time.DateOnly)
	h.Keys.SAdd(r.Context(), today, r.Header.Get("Idempotency-Key"))
	h.Keys.Expire(r.Context(), today, 48*time.Hour)
}

// InFlightOnly removes its key when it is done.
func (h *Handlers) InFlightOnly(w http.ResponseWriter, r *http.Request) {
	key := r.Header.Get("Idempotency-Key")
	if h.Keys.SetNX(r.Context(), key, 1, 0).Val() {
		defer h.Keys.Del(r.Context(), key)
		w.Write(h.Work(nil))
	}
}

// LogsKey stores the key as a value, and claims nothing with it.
func (h *Handlers) LogsKey(w http.ResponseWriter, r *http.Request) {
	h.Keys.Set(r.Context(), "latest", r.Header.Get("Idempotency-Key"), 0)
}

func (h *Handlers) ReplaysWithoutDigest(w http.ResponseWriter, r *http.Request) {
	ctx, key := r.Context(), r.Header.Get("Idempotency-Key")
	if cached, err := h.Keys.Get(ctx, key).Bytes(); err == nil { // want `^idempotencystore: .*without comparing`
		w.Write(cached)
		return
	}
	body, _ := io.ReadAll(r.Body)
	h.Keys.Set(ctx, key, h.Work(body), time.Hour) // want `^idempotencystore: .*read and then a write`
}
