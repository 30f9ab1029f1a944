// Package eager has two flawed retries, which are reported here and not where they are used.
package eager

import (
	"context"
	"net/http"

	"example.com/fixtures/internal/web"
)

// Transport sends a failed GET again at once.
type Transport struct{}

func (Transport) RoundTrip(req *http.Request) (resp *http.Response, err error) {
	if req.Method != http.MethodGet || req.Body != nil {
		return http.DefaultTransport.RoundTrip(req)
	}
	for range 4 {
		resp, err = http.DefaultTransport.RoundTrip(req) // want `^retrybackoff: `
		if err == nil {
			break
		}
	}
	return resp, err
}

// Client sends a failed request again at once.
type Client struct{ Base string }

func (c *Client) Get(ctx context.Context, path string) (err error) {
	for range 4 {
		if err = web.Get(ctx, c.Base+path); err == nil { // want `^retrybackoff: `
			break
		}
	}
	return err
}
