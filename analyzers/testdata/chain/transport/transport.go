// Package transport is the end of a chain of three packages: api, billing, transport.
// Only billing imports it, so api learns of it through billing's fact alone.
package transport

import (
	"context"
	"math/rand/v2"
	"net/http"
	"time"
)

// Get is a retry with no mistake of its own.
func Get(ctx context.Context, url string) error {
	for attempt := 1; ; attempt++ {
		err := send(ctx, url)
		if err == nil || attempt == 5 {
			return err
		}
		select {
		case <-time.After(rand.N(100 * time.Millisecond << attempt)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func send(ctx context.Context, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
