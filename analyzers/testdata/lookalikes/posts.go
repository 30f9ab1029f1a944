package lookalikes

import (
	"context"
	"net/http"
	"strings"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func insist(ctx context.Context, method, url string) error {
	return pace.Retry(ctx, 3, func() error { return web.Send(ctx, method, url, strings.NewReader("{}"), nil) })
}

// Nothing shows that a second one does harm.
func Commit(ctx context.Context) error {
	return insist(ctx, http.MethodPost, "https://files.example/v1/session/commit")
}

// A PATCH sets fields.
func Rename(ctx context.Context) error {
	return insist(ctx, http.MethodPatch, "https://shop.example/customers/7")
}

// The server has turned these requests away.
func Refund(ctx context.Context) error {
	for attempt := 0; ; attempt++ {
		resp, err := web.Client.Post("https://bank.example/refunds", "application/json", strings.NewReader("{}")) // want `^deadlinereset: ` `^retryafter: `
		if err != nil || resp.StatusCode != http.StatusServiceUnavailable || attempt == 3 {
			return err
		}
		if err := pace.Wait(ctx, attempt); err != nil {
			return err
		}
	}
}

type api struct{}

// do retries whatever it is given, which is one mistake for all its callers.
func (api) do(ctx context.Context, req *http.Request) error {
	for attempt := 0; ; attempt++ {
		req.Body, _ = req.GetBody()
		if err := web.Do(web.Client, req); err == nil || attempt == 3 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func (a api) CreateServer(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, "https://cloud.example/servers", strings.NewReader("{}"))
	return a.do(ctx, req) // want `^idempotencykey: `
}

func (a api) CreateVolume(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, "https://cloud.example/volumes", strings.NewReader("{}"))
	return a.do(ctx, req)
}
