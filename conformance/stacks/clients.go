package stacks

import (
	"context"
	"fmt"
	"net/http"

	"github.com/cenkalti/backoff/v4"
	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
)

func newRetryableClient() *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.RetryWaitMin, client.RetryWaitMax = pause, pause
	client.Logger = nil
	return client
}

// RetryableHTTPDefault keeps the library's count, for a POST.
func RetryableHTTPDefault(ctx context.Context, addr string) error {
	req, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, ordersURL(addr), []byte(`{}`))
	if err != nil {
		return err
	}
	resp, err := newRetryableClient().Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// RetryableHTTPStandardClient sets a number of retries, behind an *http.Client.
func RetryableHTTPStandardClient(ctx context.Context, addr string) error {
	client := newRetryableClient()
	client.RetryMax = 2
	return getOrders(ctx, client.StandardClient(), addr)
}

// HelperOverRetryableHTTPOff leaves retrying to the outer layer.
func HelperOverRetryableHTTPOff(ctx context.Context, addr string) error {
	client := newRetryableClient()
	client.RetryMax = 0
	return withRetries(ctx, 3, func() error { return getOrders(ctx, client.StandardClient(), addr) })
}

// HelperOverCenkaltiOverRetryableHTTP has three layers.
func HelperOverCenkaltiOverRetryableHTTP(ctx context.Context, addr string) error {
	client := newRetryableClient().StandardClient()
	return withRetries(ctx, 2, func() error {
		policy := backoff.WithMaxRetries(backoff.NewConstantBackOff(pause), 2)
		return backoff.Retry(func() error { return getOrders(ctx, client, addr) }, policy)
	})
}

func restyGetOrders(ctx context.Context, client *resty.Client, addr string) error {
	resp, err := client.R().SetContext(ctx).Get(ordersURL(addr))
	if err != nil {
		return err
	}
	if resp.IsError() {
		return fmt.Errorf("get orders: %s", resp.Status())
	}
	return nil
}

// RestyDefault does not switch retries on.
func RestyDefault(ctx context.Context, addr string) error {
	return restyGetOrders(ctx, resty.New(), addr)
}

// Resty sets a number of retries, which apply to transport errors only.
func Resty(ctx context.Context, addr string) error {
	client := resty.New().SetRetryCount(3).SetRetryWaitTime(pause).SetRetryMaxWaitTime(pause)
	return restyGetOrders(ctx, client, addr)
}

// RestyOverRetryableHTTP retries in the client and in its transport.
func RestyOverRetryableHTTP(ctx context.Context, addr string) error {
	client := resty.NewWithClient(newRetryableClient().StandardClient()).
		SetRetryCount(1).SetRetryWaitTime(pause).SetRetryMaxWaitTime(pause)
	return restyGetOrders(ctx, client, addr)
}

// StatusLoopOverResty has two layers that retry different failures: 503s outside, transport errors inside.
func StatusLoopOverResty(ctx context.Context, addr string) error {
	client := resty.New().SetRetryCount(1).SetRetryWaitTime(pause).SetRetryMaxWaitTime(pause)
	for range 3 {
		resp, err := client.R().SetContext(ctx).Get(ordersURL(addr))
		if err != nil || resp.StatusCode() != http.StatusServiceUnavailable {
			return err
		}
	}
	return fmt.Errorf("%s is unavailable", addr)
}
