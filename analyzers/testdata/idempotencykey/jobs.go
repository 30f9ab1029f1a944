package idempotencykey

import (
	"context"
	"net/http"
	"strings"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func postEmpty(ctx context.Context, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader("{}"))
	if err != nil {
		return err
	}
	return web.Do(web.Client, req)
}

func perform(ctx context.Context, url string) (err error) {
	for attempt := range 3 {
		if err = postEmpty(ctx, url); err == nil || pace.Wait(ctx, attempt) != nil {
			break
		}
	}
	return err
}

// Both callers lead to the same request under the same loop, and one key there cures both.
func SettleDaily(ctx context.Context) error {
	return perform(ctx, "https://bank.example/payouts") // want `^idempotencykey: `
}

func SettleWeekly(ctx context.Context) error { return perform(ctx, "https://bank.example/payouts") }
