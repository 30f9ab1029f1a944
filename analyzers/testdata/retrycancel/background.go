package retrycancel

import (
	"context"

	"github.com/cenkalti/backoff/v5"

	"example.com/fixtures/internal/web"
)

func LibraryGetsBackground(ctx context.Context) (int, error) {
	return backoff.Retry(context.Background(), func() (int, error) { // want `^retrycancel: .* pass the context to`
		return 0, web.Get(ctx, "https://stock.example")
	})
}
