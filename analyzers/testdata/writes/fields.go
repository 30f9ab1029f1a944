package writes

import (
	"context"
	"net/http"
	"time"

	"example.com/fixtures/internal/web"
)

type starter struct{ start func() }

// Engine is set up by a method that its constructor only hands on.
type Engine struct {
	limit   time.Duration
	starter starter
}

func NewEngine() *Engine {
	e := &Engine{}
	e.starter = starter{start: e.setUp}
	return e
}

func (e *Engine) setUp() { e.limit = time.Second }

func (e *Engine) Ask(ctx context.Context) error { return within(ctx, e.limit) }

func orDefault[T comparable](field *T, fallback T) {
	var zero T
	if *field == zero {
		*field = fallback
	}
}

func ByGenericHelper() (*http.Response, error) {
	client := &http.Client{}
	orDefault(&client.Timeout, time.Second)
	return client.Get("https://stock.example")
}

// Unset lacks one assignment, so it gets one finding.
type Unset struct{ limit time.Duration }

func NewUnset() *Unset { return &Unset{} }

func (u *Unset) First(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, u.limit)
	defer cancel()
	return web.Get(ctx, "https://stock.example/1") // want `^deadlineexpired: .* timeout of zero`
}

func (u *Unset) Second(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, u.limit)
	defer cancel()
	return web.Get(ctx, "https://stock.example/2")
}
