package literals

import (
	"context"
	"maps"
	"time"

	"github.com/cenkalti/backoff/v4"

	"example.com/fixtures/internal/web"
)

func InIterator(_ context.Context, urls map[string]bool) {
	for url := range maps.Keys(urls) {
		_ = web.Get(context.Background(), url) // want `^deadlinereset: `
	}
}

func InLibrary(ctx context.Context, url string) error {
	return backoff.Retry(func() error {
		return web.Get(context.Background(), url) // want `^deadlinereset: `
	}, backoff.WithContext(backoff.NewExponentialBackOff(), ctx))
}

// The callback is told of the failure, and the sleep is the wait.
func BesideHook(onError func(error)) {
	for range 3 {
		err := web.Load("https://stock.example")
		if err == nil {
			return
		}
		onError(err)
		time.Sleep(time.Second) // want `^retryjitter: `
	}
}

// Without a sleep, the callback may be the wait.
func OnlyHook(onError func(error)) {
	for range 3 {
		err := web.Load("https://stock.example")
		if err == nil {
			return
		}
		onError(err)
	}
}
