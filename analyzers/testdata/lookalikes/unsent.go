package lookalikes

import (
	"context"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/price"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func orderOnce(ctx context.Context) (left bool, err error) {
	var wrote atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { wrote.Store(true) }})
	err = web.Send(ctx, http.MethodPost, "https://shop.example/orders", strings.NewReader("{}"), nil)
	return wrote.Load(), err
}

func OrdersAgainIfUnsent(ctx context.Context) error {
	for attempt := 0; ; attempt++ {
		left, err := orderOnce(ctx)
		if err == nil || left || attempt == 3 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

type ReadsAgain struct{ Next http.RoundTripper }

func (t ReadsAgain) RoundTrip(req *http.Request) (resp *http.Response, err error) {
	if !hasNoBody(req.Method) {
		return t.Next.RoundTrip(req)
	}
	for attempt := range 3 {
		if resp, err = t.Next.RoundTrip(req); err == nil || pace.Wait(req.Context(), attempt) != nil {
			break
		}
	}
	return resp, err
}

func hasNoBody(method string) bool { return method == http.MethodGet || method == http.MethodHead }

func ContextInParams(ctx context.Context, id string) (*stripe.Price, error) {
	params := &stripe.PriceParams{}
	params.Context = ctx
	params.AddExpand("tiers")
	return price.Get(id, params)
}

// go-redis does not retry what a subscription receives.
func ConfirmsSubscription(ctx context.Context) error {
	news := redis.NewClient(&redis.Options{Addr: "cache.example:6379"})
	return pace.Retry(ctx, 3, func() error {
		_, err := news.PSubscribe(ctx, "news").Receive(ctx)
		return err
	})
}

type Sleeper struct {
	Sleep func(context.Context, time.Duration) error
}

func (p *Sleeper) get(ctx context.Context, url string) (err error) {
	for attempt := range 4 {
		if err = web.Get(ctx, url); err == nil {
			break
		}
		if err := p.Sleep(ctx, pace.Delay(attempt)); err != nil {
			return err
		}
	}
	return err
}

func (p *Sleeper) Prices(ctx context.Context) error { return p.get(ctx, "https://shop.example/prices") }

func AfterHijack(w http.ResponseWriter, r *http.Request) {
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer conn.Close()
	_ = web.Get(context.Background(), "https://shop.example/prices")
}

const tick = 100 * time.Nanosecond

func EndOfWindow() time.Time { return time.Now().Add(tick) }

func AroundJitteredRetry(ctx context.Context) (err error) {
	for attempt := range 3 {
		err = pace.Retry(ctx, 2, func() error { return web.Get(ctx, "https://shop.example/prices") }) // want `^retrystorm: `
		if err == nil || pace.For(ctx, time.Second<<attempt) != nil {
			break
		}
	}
	return err
}
