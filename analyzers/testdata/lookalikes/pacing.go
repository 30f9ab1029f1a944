package lookalikes

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"net/http"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const depot = "https://depot.example"

func RandomIndex() {
	pauses := []time.Duration{time.Second, 2 * time.Second}
	for attempt := 0; attempt < 5 && web.Load(depot) != nil; attempt++ {
		time.Sleep(pauses[mathrand.IntN(2)])
	}
}

func RandomBranch() {
	for attempt := 0; attempt < 5 && web.Load(depot) != nil; attempt++ {
		pause := time.Second
		if mathrand.IntN(2) == 0 {
			pause *= 2
		}
		time.Sleep(pause)
	}
}

func RandomByte() {
	for attempt := 0; attempt < 5 && web.Load(depot) != nil; attempt++ {
		var drawn [1]byte
		_, _ = io.ReadFull(rand.Reader, drawn[:])
		time.Sleep(time.Duration(drawn[0]) * 10 * time.Millisecond)
	}
}

func InSteps() {
	for attempt := 0; attempt < 5 && web.Load(depot) != nil; attempt++ {
		for end := time.Now().Add(pace.Delay(attempt)); time.Now().Before(end); {
			time.Sleep(50 * time.Millisecond)
		}
	}
}

func ScannedHeader() {
	for attempt := range 3 {
		resp, err := web.Client.Get(depot)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return
		}
		pause, asked := pace.Delay(attempt), 0
		if _, _ = fmt.Sscan(resp.Header.Get("Retry-After"), &asked); asked > 0 {
			pause = time.Duration(asked) * time.Second
		}
		time.Sleep(pause)
	}
}

func limited(ctx context.Context, rate *time.Ticker) error {
	<-rate.C
	return web.Get(ctx, depot)
}

// The ticker limits the rate of all requests, and is no part of the retry.
func RateLimited(ctx context.Context) {
	rate := time.NewTicker(time.Second)
	for attempt := 0; attempt < 5 && limited(ctx, rate) != nil; attempt++ {
		if pace.Wait(ctx, attempt) != nil {
			return
		}
	}
}

// It gives up by ending its own context.
func SelfCancelling() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for attempt := 0; web.Get(ctx, depot) != nil && pace.Wait(ctx, attempt) == nil; attempt++ {
		if attempt > 3 {
			cancel()
		}
	}
}

// The channel may be closed when the context ends.
func Forwarded(ctx context.Context, stop <-chan struct{}) {
	for attempt := 0; attempt < 5 && web.Get(ctx, depot) != nil; attempt++ {
		select {
		case <-stop:
			return
		case <-time.After(pace.Delay(attempt)):
		}
	}
}

func patiently() {
	for attempt := 0; attempt < 5 && web.Load(depot) != nil; attempt++ {
		time.Sleep(pace.Delay(attempt))
	}
}

// Neither the helper nor its call knows of a context.
func UnawareHelper(ctx context.Context) error {
	patiently()
	return ctx.Err()
}

func knockOnDepot() error {
	_, err := web.Client.Head(depot)
	return err
}

// A steady pace, whatever fails, and no count: it waits for the depot to come up.
func Blindly(stop <-chan struct{}) {
	for knockOnDepot() != nil {
		select {
		case <-stop:
			return
		case <-time.After(time.Second):
		}
	}
}

func visitDepot() error { return knockOnDepot() }

func FarBelow() {
	for attempt := 0; attempt < 5 && visitDepot() != nil; attempt++ {
		time.Sleep(time.Second)
	}
}

// Infinite retry: nothing can be done without the depot. The inner retry sets the pace.
func AroundRetry(ctx context.Context) error {
	for ctx.Err() == nil {
		if pace.Retry(ctx, 3, func() error { return web.Get(ctx, depot) }) == nil {
			return nil
		}
	}
	return ctx.Err()
}
