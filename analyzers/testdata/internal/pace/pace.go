// Package pace holds waits that have no mistake, so that a fixture shows only its own.
package pace

import (
	"context"
	"math/rand/v2"
	"time"
)

// Delay grows with each attempt, up to a ceiling, and is random.
func Delay(attempt int) time.Duration {
	return rand.N(100 * time.Millisecond << min(attempt, 6))
}

// Wait pauses before the next attempt, or until the context is done.
func Wait(ctx context.Context, attempt int) error {
	return For(ctx, Delay(attempt))
}

// For pauses as long as its caller says, or until the context is done.
func For(ctx context.Context, d time.Duration) error {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Retry runs op until it succeeds or the attempts are used up.
func Retry(ctx context.Context, attempts int, op func() error) error {
	for attempt := 1; ; attempt++ {
		err := op()
		if err == nil || attempt >= attempts {
			return err
		}
		if err := Wait(ctx, attempt); err != nil {
			return err
		}
	}
}
