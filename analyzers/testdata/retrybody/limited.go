package retrybody

import (
	"context"
	"io"
	"net/http"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func LimitedBody(ctx context.Context, body io.Reader) error {
	return pace.Retry(ctx, 3, func() error {
		return web.Send(ctx, http.MethodPut, "https://shop.example/logo", io.LimitReader(body, 1<<20), nil) // want `^retrybody: `
	})
}
