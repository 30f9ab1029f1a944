// Package rates hides its retry behind an option, a decorator and a transport.
package rates

import (
	"context"
	"log"
	"net/http"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

type Source interface {
	Refresh(ctx context.Context) error
}

type Option func(*client)

func WithAttempts(n int) Option { return func(c *client) { c.attempts = n } }

type client struct{ attempts int }

func New(options ...Option) Source {
	c := &client{attempts: 4}
	for _, apply := range options {
		apply(c)
	}
	return logged{c}
}

func (c *client) Refresh(ctx context.Context) error {
	return pace.Retry(ctx, c.attempts, func() error { return web.Get(ctx, "https://rates.example.com") })
}

type logged struct{ Source }

func (l logged) Refresh(ctx context.Context) error {
	defer log.Print("refreshed")
	return l.Source.Refresh(ctx)
}

type resender struct{ next http.RoundTripper }

func NewHTTPClient() *http.Client { return &http.Client{Transport: resender{http.DefaultTransport}} }

func (r resender) RoundTrip(req *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		resp, err := r.next.RoundTrip(req)
		if err == nil || req.Method != http.MethodGet || attempt == 2 || pace.Wait(req.Context(), attempt) != nil {
			return resp, err
		}
	}
}
