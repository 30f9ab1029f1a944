package httpdeadline

import (
	"context"
	"net/http"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/oauth2"

	"example.com/fixtures/internal/web"
)

func ContextDeadline() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return web.Via(ctx, http.DefaultClient, prices)
}

func ClientFromOutside(client *http.Client) (*http.Response, error) { return client.Get(prices) }

func ContextFromOutside(ctx context.Context) error { return web.Via(ctx, http.DefaultClient, prices) }

type Rates struct{ http *http.Client }

type Option func(*Rates)

func WithTimeout(limit time.Duration) Option { return func(r *Rates) { r.http.Timeout = limit } }

func NewRates(options ...Option) *Rates {
	r := &Rates{http: &http.Client{}}
	for _, apply := range options {
		apply(r)
	}
	return r
}

func (r *Rates) Today() (*http.Response, error) { return r.http.Get(prices) }

func WithOption() (*http.Response, error) { return NewRates(WithTimeout(time.Second)).Today() }

func ServerSent() (*http.Response, error) {
	req, _ := http.NewRequest(http.MethodGet, prices, nil)
	req.Header.Set("Accept", "text/event-stream")
	return http.DefaultClient.Do(req)
}

func CancelledByTimer() error {
	ctx, cancel := context.WithCancel(context.Background())
	defer time.AfterFunc(time.Minute, cancel).Stop()
	return web.Via(ctx, http.DefaultClient, prices)
}

func CancelledByWatchdog(progress <-chan struct{}) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		for {
			select {
			case <-progress:
			case <-time.After(time.Minute):
				cancel()
				return
			}
		}
	}()
	return web.Via(ctx, http.DefaultClient, prices)
}

func HeaderTimeout() (*http.Response, error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = 5 * time.Second
	return (&http.Client{Transport: transport}).Get(prices)
}

func RestyWithTimeout() (*resty.Response, error) {
	return resty.New().SetTimeout(time.Second).R().Get(prices)
}

func RestyOverClient() (*resty.Response, error) {
	return resty.NewWithClient(web.Client).R().Get(prices)
}

func RetryableWithTimeout() (*http.Response, error) {
	client := retryablehttp.NewClient()
	client.RetryMax, client.HTTPClient.Timeout = 0, time.Second
	return client.StandardClient().Get(prices)
}

func OAuthOverClient(tokens oauth2.TokenSource) (*http.Response, error) {
	ctx := context.WithValue(context.Background(), oauth2.HTTPClient, web.Client)
	return oauth2.NewClient(ctx, tokens).Get(prices)
}
