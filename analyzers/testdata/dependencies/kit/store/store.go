// Package store stands for an SDK that retries by itself, with sleeps that cannot be cut short.
package store

import (
	"context"
	"math/rand/v2"
	"net/http"
	"time"
)

func Touch(ctx context.Context, client *http.Client, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodHead, url, nil)
	if err != nil {
		return err
	}
	for range 3 {
		if _, err = client.Do(req); err == nil {
			break
		}
		time.Sleep(time.Second + rand.N(time.Second))
	}
	return err
}

// Refresh leaves the context to each attempt.
func Refresh(ctx context.Context, client *http.Client, url string, delay func(int) time.Duration, done func() error) error {
	if err := Touch(ctx, client, url); err != nil {
		return err
	}
	for attempt := range 3 {
		if done() == nil {
			break
		}
		time.Sleep(delay(attempt))
	}
	return nil
}
