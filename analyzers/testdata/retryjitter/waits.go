package retryjitter

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const stock = "https://stock.example.com/levels"

func load() error { return web.Load(stock) }

func Fixed() {
	for attempt := 0; attempt < 5 && load() != nil; attempt++ {
		time.Sleep(2 * time.Second) // want `^retryjitter: .*2s`
	}
}

func Doubling(ctx context.Context) {
	for attempt := 0; attempt < 5 && web.Get(ctx, stock) != nil; attempt++ {
		select { // want `^retryjitter: `
		case <-time.After(time.Second << attempt):
		case <-ctx.Done():
			return
		}
	}
}

func RoundedAway() {
	for attempt := 0; attempt < 5 && load() != nil; attempt++ {
		time.Sleep(time.Second + time.Duration(rand.Float64())*time.Second) // want `^retryjitter: .*rounded away`
	}
}

// Thrice is reported once, here, and not in each of its callers.
func Thrice(op func() error) (err error) {
	for range 3 {
		if err = op(); err == nil {
			break
		}
		time.Sleep(time.Second) // want `^retryjitter: `
	}
	return err
}

func UsesThrice() error {
	return errors.Join(Thrice(load), Thrice(func() error { return web.Load(stock + "/eu") }))
}

func CallerChoosesDelay(ctx context.Context) {
	for attempt := 0; attempt < 5 && web.Get(ctx, stock) != nil; attempt++ {
		if pace.For(ctx, time.Second) != nil { // want `^retryjitter: `
			return
		}
	}
}

type Uploader interface{ Upload(name string) error }

func ThroughInterface(u Uploader) {
	for attempt := 0; attempt < 5 && u.Upload("report") != nil; attempt++ {
		time.Sleep(time.Second) // want `^retryjitter: `
	}
}

func OwnJitter(source *rand.Rand) {
	for attempt := 0; attempt < 5 && load() != nil; attempt++ {
		time.Sleep(time.Second + time.Duration(source.Float64()*float64(time.Second)))
	}
}

func JitterInHelper(ctx context.Context) error {
	return pace.Retry(ctx, 5, func() error { return web.Get(ctx, stock) })
}

func DelayFromOutside(delay func(attempt int) time.Duration) {
	for attempt := 0; attempt < 5 && load() != nil; attempt++ {
		time.Sleep(delay(attempt))
	}
}

func AsTheServerAsks() {
	for range 5 {
		resp, err := web.Client.Get(stock)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return
		}
		seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
		time.Sleep(time.Duration(seconds) * time.Second)
	}
}
