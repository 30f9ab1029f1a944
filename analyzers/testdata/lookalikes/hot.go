package lookalikes

import (
	"context"
	"sync/atomic"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

type cluster struct{ hasLeader atomic.Bool }

func (c *cluster) prices() error {
	for !c.hasLeader.Load() {
		time.Sleep(50 * time.Millisecond)
	}
	return web.Load("https://leader.example/prices")
}

// The callee waits only while there is no leader, so nothing paces the attempts on one that fails.
func fromLeader(c *cluster) (err error) {
	for range 5 {
		if err = c.prices(); err == nil { // want `^retrybackoff: `
			break
		}
	}
	return err
}

// A func literal in a package variable is judged like a declared function.
var loadPrices = func(ctx context.Context) (err error) {
	for range 5 {
		if err = web.Get(ctx, "https://shop.example/prices"); err == nil { // want `^retrybackoff: `
			break
		}
	}
	return err
}

// This one is bounded and paced.
var loadStock = func(ctx context.Context) error {
	return pace.Retry(ctx, 5, func() error { return web.Get(ctx, "https://shop.example/stock") })
}
