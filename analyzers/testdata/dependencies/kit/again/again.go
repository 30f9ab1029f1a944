// Package again stands for a retry library whose sleeps cannot be cut short.
package again

import (
	"context"
	"time"
)

// Do looks at the context after each sleep. Its caller chooses how long those are.
func Do(ctx context.Context, delay func(attempt int) time.Duration, op func() error) error {
	for attempt := 1; ; attempt++ {
		if err := op(); err == nil || attempt == 4 {
			return err
		}
		time.Sleep(delay(attempt))
		if err := ctx.Err(); err != nil {
			return err
		}
	}
}

// Blindly takes no context.
func Blindly(delay func(attempt int) time.Duration, op func() error) error {
	for attempt := 1; ; attempt++ {
		if err := op(); err == nil || attempt == 4 {
			return err
		}
		time.Sleep(delay(attempt))
	}
}
