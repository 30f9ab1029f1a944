// Package lookalikes holds code that resembles a mistake and is none, beside variants that are.
package lookalikes

import (
	"context"
	"errors"
	"net/http"
	"time"

	"example.com/fixtures/internal/web"
	"example.com/fixtures/lookalikes/eager"
)

// The flaw is the transport's, and only its package can cure it.
func throughTransport(ctx context.Context) error {
	client := &http.Client{Transport: eager.Transport{}, Timeout: time.Minute}
	return web.Via(ctx, client, "https://shop.example/prices")
}

// The flaw is the client's, however many callers it has.
func throughClient(ctx context.Context, c *eager.Client) error {
	return errors.Join(c.Get(ctx, "/prices"), c.Get(ctx, "/stock"))
}

var untimed = &http.Client{}

func firstOnClient() (*http.Response, error) {
	return untimed.Get("https://shop.example/prices") // want `^httpdeadline: `
}

// The Timeout that cures the first call cures this one too.
func secondOnClient() (*http.Response, error) {
	return untimed.Get("https://shop.example/stock")
}

// Another client needs a Timeout of its own.
func onAnotherClient() (*http.Response, error) {
	client := &http.Client{}
	return client.Get("https://shop.example/stock") // want `^httpdeadline: `
}
