package lookalikes

import (
	"context"
	"time"

	"example.com/fixtures/internal/web"
)

const probedPage = "https://shop.example/status"

// The goroutine reads the timeout only after it has been set.
func probeOnceConfigured(ctx context.Context, configure func() time.Duration) error {
	var timeout time.Duration
	configured, result := make(chan struct{}), make(chan error, 1)
	go func() {
		<-configured
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		result <- web.Get(ctx, probedPage)
	}()
	timeout = configure()
	close(configured)
	return <-result
}

// Here the timeout is read before the goroutine starts, so it is zero for certain.
func probeUnconfigured(ctx context.Context) error {
	var timeout time.Duration
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	result := make(chan error, 1)
	go func() { result <- web.Get(ctx, probedPage) }() // want `^deadlineexpired: .*zero`
	return <-result
}
