package lookalikes

import (
	"context"
	"log"
	"time"

	"example.com/fixtures/internal/web"
)

const pulledPage = "https://shop.example/catalogue"

// A pool whose workers stop at their first failure.
func startPullers(ctx context.Context, failures chan<- error) {
	for range 8 {
		go func() {
			for {
				if err := web.Get(ctx, pulledPage); err != nil {
					failures <- err
					return
				}
				time.Sleep(time.Second)
			}
		}()
	}
}

// Each shift starts a pool and hears from all of it. No worker is started because another has failed.
func pullInShifts(ctx context.Context) {
	failures := make(chan error)
	for range 3 {
		for range 8 {
			go func() {
				for {
					if err := web.Get(ctx, pulledPage); err != nil {
						failures <- err
						return
					}
					time.Sleep(time.Second)
				}
			}()
		}
		for range 8 {
			log.Print(<-failures)
		}
	}
}

// A loop that hears from its one goroutine, and goes round on a failure, does retry.
func retriesInGoroutine(ctx context.Context) (err error) {
	result := make(chan error, 1)
	for range 5 {
		go func() { result <- web.Get(ctx, pulledPage) }() // want `^retrybackoff: `
		if err = <-result; err == nil {
			break
		}
	}
	return err
}
