package lookalikes

import (
	"context"
	"net/http"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func RecordUsage(context.Context) error {
	// Usage is recorded even if the request was aborted.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return web.Send(ctx, http.MethodPut, "https://meter.example/usage/7", nil, nil)
}

// Publish delivers at least once.
func Publish(url string) {
	for attempt := 0; web.Load(url) != nil; attempt++ {
		time.Sleep(pace.Delay(attempt))
	}
}

// Invoke has no timeout, since a function may run for hours.
func Invoke(url string) (*http.Response, error) { return http.Get(url) }

func Shadow(w http.ResponseWriter, r *http.Request) { go replay(r.Context(), r.URL.Path) }

// No caller waits for this.
func replay(_ context.Context, path string) {
	web.Get(context.Background(), "https://mirror.example"+path)
}

func Sweep() error { return sweep(context.TODO()) }

// The only context that this gets is never done.
func sweep(ctx context.Context) (err error) {
	for attempt := range 3 {
		if err = web.Get(ctx, "https://shop.example/sweep"); err == nil {
			break
		}
		time.Sleep(pace.Delay(attempt))
	}
	return err
}

func Excused(context.Context) error {
	return web.Get(context.Background(), "https://shop.example/excused") //nolint:contextcheck
}
