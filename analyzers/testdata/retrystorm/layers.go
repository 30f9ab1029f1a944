package retrystorm

import (
	"context"
	"log"
	"net/http"

	avast "github.com/avast/retry-go/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
	"github.com/go-resty/resty/v2"
	grpcretry "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"github.com/hashicorp/go-retryablehttp"
	"google.golang.org/grpc"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
	"example.com/fixtures/retrystorm/rates"
)

const stock = "https://stock.example.com/levels"

func InDecorator(ctx context.Context) error {
	source := rates.New()
	return pace.Retry(ctx, 3, func() error { return source.Refresh(ctx) }) // want `^retrystorm: .*3 x 4 = 12`
}

func OptionSwitchesOff(ctx context.Context) error {
	source := rates.New(rates.WithAttempts(1))
	return pace.Retry(ctx, 3, func() error { return source.Refresh(ctx) })
}

type Depot struct{ http *http.Client }

func NewDepot() *Depot { return &Depot{http: rates.NewHTTPClient()} }

func (d *Depot) InTransport(ctx context.Context) error {
	return pace.Retry(ctx, 3, func() error { return web.Via(ctx, d.http, stock) }) // want `^retrystorm: .*3 x 2 = 6`
}

func (d *Depot) ThreeLayers(ctx context.Context) error {
	return avast.Do(func() error { return d.InTransport(ctx) }, avast.Attempts(5), avast.Context(ctx)) // want `^retrystorm: .*5 x 3 x 2 = 30`
}

func retryable(retries int) *http.Client {
	client := retryablehttp.NewClient()
	client.RetryMax, client.Backoff = retries, retryablehttp.RateLimitLinearJitterBackoff
	return client.StandardClient()
}

func OverRetryable(ctx context.Context) error {
	client := retryable(4)
	return pace.Retry(ctx, 3, func() error { return web.Via(ctx, client, stock) }) // want `^retrystorm: .*3 x 5 = 15`
}

func RetryableSwitchedOff(ctx context.Context) error {
	client := retryable(0)
	return pace.Retry(ctx, 3, func() error { return web.Via(ctx, client, stock) })
}

func OverResty(ctx context.Context) (*resty.Response, error) {
	client := resty.New().SetRetryCount(2)
	get := func() (*resty.Response, error) { return client.R().SetContext(ctx).Get(stock) } // want `^retrystorm: .*4 x 3 = 12`
	return backoff5.Retry(ctx, get, backoff5.WithMaxTries(4))
}

func balance(ctx context.Context, options ...grpc.DialOption) error {
	conn, err := grpc.NewClient("ledger.example.com:443", options...)
	if err != nil {
		return err
	}
	return pace.Retry(ctx, 3, func() error {
		_, err := ledgerpb.NewLedgerClient(conn).Balance(ctx, &ledgerpb.BalanceRequest{})
		return err
	})
}

const retryPolicy = `{"methodConfig": [{"name": [{}], "retryPolicy": {"maxAttempts": 9, "initialBackoff": "0.1s",
	"maxBackoff": "1s", "backoffMultiplier": 2, "retryableStatusCodes": ["UNAVAILABLE"]}}]}`

func OverServiceConfig(ctx context.Context) error {
	return balance(ctx, grpc.WithDefaultServiceConfig(retryPolicy)) // want `^retrystorm: .*3 x 5 = 15`
}

func ServiceConfigSwitchedOff(ctx context.Context) error {
	return balance(ctx, grpc.WithDefaultServiceConfig(retryPolicy), grpc.WithDisableRetry())
}

func OverInterceptor(ctx context.Context) error {
	return balance(ctx, grpc.WithUnaryInterceptor(grpcretry.UnaryClientInterceptor(grpcretry.WithMax(4)))) // want `^retrystorm: .*3 x 4 = 12`
}

func InterceptorWithoutMax(ctx context.Context) error {
	return balance(ctx, grpc.WithUnaryInterceptor(grpcretry.UnaryClientInterceptor()))
}

func ClientFromOutside(ctx context.Context, client *http.Client) error {
	return pace.Retry(ctx, 3, func() error { return web.Via(ctx, client, stock) })
}

func OuterLoopIsNoRetry(ctx context.Context, urls []string) {
	client := retryable(4)
	for _, url := range urls {
		log.Print(web.Via(ctx, client, url))
	}
}

// DifferentFailures retries server errors, and its transport retries only broken connections.
func (d *Depot) DifferentFailures(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, stock, nil)
	for attempt := 1; ; attempt++ {
		resp, err := d.http.Do(req)
		if err != nil || resp.StatusCode < 500 || attempt == 3 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}
