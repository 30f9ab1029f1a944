// Package causes has mistakes that show in several places and have one cure.
package causes

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v4"

	"example.com/fixtures/causes/deaf"
	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const stock, prices = "https://shop.example/stock", "https://shop.example/prices"

func doubled(attempt int) time.Duration { return time.Second << attempt }

func FormulaFirst() (err error) {
	for attempt := range 4 {
		if err = web.Load(stock); err == nil {
			break
		}
		time.Sleep(doubled(attempt)) // want `^retryjitter: .*add jitter in causes.doubled`
	}
	return err
}

func FormulaSecond() (err error) {
	for attempt := range 4 {
		if err = web.Load(prices); err == nil {
			break
		}
		time.Sleep(doubled(attempt))
	}
	return err
}

func rest(attempt int) {
	time.Sleep(time.Second << attempt)
}

func HelperFirst() (err error) {
	for attempt := range 4 {
		if err = web.Load(stock); err == nil {
			break
		}
		rest(attempt) // want `^retryjitter: `
	}
	return err
}

func HelperSecond() (err error) {
	for attempt := range 4 {
		if err = web.Load(prices); err == nil {
			break
		}
		rest(attempt)
	}
	return err
}

// A helper that is told how long to wait leaves the cure to each caller.
func OwnAmountFirst(ctx context.Context) (err error) {
	for attempt := range 4 {
		if err = web.Get(ctx, stock); err == nil || pace.For(ctx, time.Second<<attempt) != nil { // want `^retryjitter: `
			break
		}
	}
	return err
}

func OwnAmountSecond(ctx context.Context) (err error) {
	for attempt := range 4 {
		if err = web.Get(ctx, prices); err == nil || pace.For(ctx, time.Second<<attempt) != nil { // want `^retryjitter: `
			break
		}
	}
	return err
}

func policy() backoff.BackOff { return backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3) }

func PolicyFirst(ctx context.Context) error {
	return backoff.Retry(func() error { return web.Get(ctx, stock) }, policy()) // want `^retrycancel: `
}

func PolicySecond(ctx context.Context) error {
	return backoff.Retry(func() error { return web.Get(ctx, prices) }, policy())
}

func SleepFirst(ctx context.Context) error {
	return deaf.Retry(func() error { return web.Get(ctx, stock) }) // want `^retrycancel: `
}

func SleepSecond(ctx context.Context) error {
	return deaf.Retry(func() error { return web.Get(ctx, prices) })
}
