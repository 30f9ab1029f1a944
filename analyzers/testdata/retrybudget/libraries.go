package retrybudget

import (
	"context"
	"net/http"
	"time"

	avast "github.com/avast/retry-go/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/redis/go-redis/v9"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func CenkaltiTotalBelowAttempt(ctx context.Context) (int, error) {
	op := func() (int, error) { return 0, within(ctx, time.Minute) } // want `^retrybudget: .*uses up the total`
	return backoff5.Retry(ctx, op, backoff5.WithMaxElapsedTime(10*time.Second))
}

func CenkaltiTotalAboveAttempt(ctx context.Context) (int, error) {
	op := func() (int, error) { return 0, within(ctx, time.Second) }
	return backoff5.Retry(ctx, op, backoff5.WithMaxElapsedTime(time.Minute))
}

// OneTimeoutForAllLayers sets the total on the outer client, which is right.
func OneTimeoutForAllLayers() (*http.Response, error) {
	retrying := retryablehttp.NewClient()
	retrying.HTTPClient.Timeout, retrying.Backoff = 5*time.Second, retryablehttp.RateLimitLinearJitterBackoff
	client := retrying.StandardClient()
	client.Timeout = 5 * time.Minute
	return client.Get(stock)
}

func SDKUnderShortDeadline(ctx context.Context, addr string) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Millisecond)
	defer cancel()
	return redis.NewClient(&redis.Options{Addr: addr}).Ping(ctx).Err()
}

func LibraryDefaultsUnderDeadline(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return avast.Do(func() error { return web.Via(ctx, http.DefaultClient, stock) }, avast.Context(ctx))
}

func RemainingTimeEachAttempt(ctx context.Context, timeout time.Duration) error {
	end := time.Now().Add(timeout)
	return pace.Retry(ctx, 3, func() error {
		ctx, cancel := context.WithDeadline(ctx, end)
		defer cancel()
		return web.Via(ctx, http.DefaultClient, stock)
	})
}

func RemainingTimeAsTimeout(ctx context.Context, timeout time.Duration) error {
	end := time.Now().Add(timeout)
	return pace.Retry(ctx, 3, func() error { return within(ctx, time.Until(end)) })
}

type Session struct{ opened time.Time }

func NewSession() *Session { return &Session{opened: time.Now()} }

func (s *Session) ClockOfItsOwn(ctx context.Context) error {
	s.opened = time.Now()
	for attempt := 1; ; attempt++ {
		if err := web.Get(ctx, stock); err == nil || time.Since(s.opened) > time.Minute || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}
