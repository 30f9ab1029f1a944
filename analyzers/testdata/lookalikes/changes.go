package lookalikes

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

// The second request lacks what the server has refused.
func WithoutCursor(query url.Values) {
	for range 2 {
		resp, err := web.Client.Get(depot + "?" + query.Encode())
		if err != nil || resp.StatusCode != http.StatusBadRequest {
			return
		}
		query.Del("cursor")
	}
}

func KeyMadeOnce(ctx context.Context) error {
	key := sync.OnceValue(uuid.NewString)
	return pace.Retry(ctx, 3, func() error {
		return web.Send(ctx, http.MethodPost, depot+"/orders", strings.NewReader("{}"), map[string]string{"Idempotency-Key": key()})
	})
}

// An empty list is no failure.
func NextItem(queue *redis.Client) (string, error) {
	for {
		if item, err := queue.RPop(context.Background(), "items").Result(); err != redis.Nil {
			return item, err
		}
	}
}

func RetriesOffInURL(ctx context.Context) error {
	options, err := redis.ParseURL("redis://cache.example?max_retries=-1")
	if err != nil {
		return err
	}
	cache := redis.NewClient(options)
	return pace.Retry(ctx, 3, func() error { return cache.Incr(ctx, "visits").Err() })
}

// The key is only replaced if there is none.
func KeyOrFallback(ctx context.Context) error {
	key := uuid.New().String()
	return pace.Retry(ctx, 3, func() error {
		sent := key
		if sent == "" {
			sent = uuid.NewString()
		}
		return web.Send(ctx, http.MethodPost, depot+"/orders", strings.NewReader("{}"), map[string]string{"Idempotency-Key": sent})
	})
}

func CountedInStore(store *redis.Client) {
	for web.Load(depot) != nil {
		if attempts, _ := store.Incr(context.Background(), "attempts").Result(); attempts > 5 {
			return
		}
		time.Sleep(pace.Delay(3))
	}
}

// The wait grows only during the first attempts.
func GrowsAtFirst(ctx context.Context) {
	pause := time.Second
	for attempt := 0; web.Get(ctx, depot) != nil && pace.For(ctx, pause+pace.Delay(0)) == nil; attempt++ {
		if attempt < 5 {
			pause *= 2
		}
	}
}

func OnlyWithoutContent(req *http.Request) {
	if req.ContentLength != 0 {
		return
	}
	for attempt := 0; attempt < 3 && web.Do(web.Client, req) != nil && pace.Wait(req.Context(), attempt) == nil; attempt++ {
	}
}
