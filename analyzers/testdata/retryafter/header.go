package retryafter

import (
	"context"
	"log"
	"net/http"
	"strconv"
	"time"

	backoff5 "github.com/cenkalti/backoff/v5"
	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const stock = "https://stock.example.com/levels"

func Names429() {
	for attempt := range 5 {
		resp, err := web.Client.Get(stock) // want `^retryafter: .*429`
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return
		}
		time.Sleep(pace.Delay(attempt))
	}
}

var passing = map[int]bool{http.StatusBadGateway: true, http.StatusServiceUnavailable: true}

func Names503InTable() {
	for attempt := range 5 {
		resp, err := web.Client.Get(stock) // want `^retryafter: .*503`
		if err != nil || !passing[resp.StatusCode] {
			return
		}
		time.Sleep(pace.Delay(attempt))
	}
}

func OnlyLogsHeader() {
	for attempt := range 5 {
		resp, err := web.Client.Get(stock) // want `^retryafter: `
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return
		}
		log.Print("asked to wait ", resp.Header.Get("Retry-After"))
		time.Sleep(pace.Delay(attempt))
	}
}

func throttled(resp *resty.Response, _ error) bool {
	return resp.StatusCode() == http.StatusTooManyRequests
}

func Resty(ctx context.Context) (*resty.Response, error) {
	return resty.New().SetRetryCount(3).AddRetryCondition(throttled).R().SetContext(ctx).Get(stock) // want `^retryafter: `
}

func RestyObeys(ctx context.Context) (*resty.Response, error) {
	client := resty.New().SetRetryCount(3).AddRetryCondition(throttled)
	client.SetRetryAfter(func(_ *resty.Client, resp *resty.Response) (time.Duration, error) {
		return time.ParseDuration(resp.Header().Get("Retry-After") + "s")
	})
	return client.R().SetContext(ctx).Get(stock)
}

func RetryableDropsHeader(ctx context.Context) error {
	client := retryablehttp.NewClient()
	client.Backoff = retryablehttp.LinearJitterBackoff
	return web.Via(ctx, client.StandardClient(), stock) // want `^retryafter: `
}

func PlainServerErrors(ctx context.Context) error {
	return pace.Retry(ctx, 5, func() error { return web.Get(ctx, stock) })
}

func delayFor(resp *http.Response, attempt int) time.Duration {
	if seconds, err := strconv.Atoi(resp.Header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second
	}
	return pace.Delay(attempt)
}

func ObeysInHelper() {
	for attempt := range 5 {
		resp, err := web.Client.Get(stock)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return
		}
		time.Sleep(delayFor(resp, attempt))
	}
}

func VendorHeader() {
	for range 5 {
		resp, err := web.Client.Get(stock)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return
		}
		reset, _ := strconv.ParseInt(resp.Header.Get("X-RateLimit-Reset"), 10, 64)
		time.Sleep(time.Until(time.Unix(reset, 0)))
	}
}

func CenkaltiObeys() (*http.Response, error) {
	return backoff5.Retry(context.Background(), func() (*http.Response, error) {
		resp, err := web.Client.Get(stock)
		if err == nil && resp.StatusCode == http.StatusTooManyRequests {
			seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
			return nil, backoff5.RetryAfter(seconds)
		}
		return resp, err
	})
}
