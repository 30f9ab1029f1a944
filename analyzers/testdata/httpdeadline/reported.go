package httpdeadline

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	"golang.org/x/oauth2"
	resty3 "resty.dev/v3"

	"example.com/fixtures/internal/web"
)

const prices = "https://prices.example.com/today"

func PackageFunction() (*http.Response, error) {
	return http.PostForm(prices, url.Values{"sku": {"7"}}) // want `^httpdeadline: .*POST`
}

func OnlyValuesAdded(user any) (*http.Response, error) {
	ctx, cancel := context.WithCancel(context.WithValue(context.Background(), user, user))
	defer cancel()
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, prices, nil)
	return http.DefaultClient.Do(req) // want `^httpdeadline: `
}

var phased = &http.Client{Transport: &http.Transport{
	DialContext:         (&net.Dialer{Timeout: time.Second}).DialContext,
	TLSHandshakeTimeout: time.Second,
	IdleConnTimeout:     time.Minute,
}}

func PhasesOnly() (*http.Response, error) {
	return phased.Get(prices) // want `^httpdeadline: `
}

type Quotes struct {
	http   *http.Client
	cancel context.CancelFunc
}

func NewQuotes() *Quotes { return &Quotes{http: &http.Client{}} }

func (q *Quotes) Today() (*http.Response, error) {
	return q.http.Get(prices) // want `^httpdeadline: `
}

// One Timeout on the client cures this call too.
func (q *Quotes) Tomorrow() (*http.Response, error) {
	return q.http.Get(prices + "/tomorrow")
}

func (q *Quotes) KeepsCancel() error {
	ctx, cancel := context.WithCancel(context.Background())
	q.cancel = cancel
	return web.Via(ctx, &http.Client{}, prices) // want `^httpdeadline: `
}

type agent struct{ next http.RoundTripper }

func (a agent) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("User-Agent", "prices")
	return a.next.RoundTrip(req)
}

func Decorated() (*http.Response, error) {
	client := http.Client{Transport: agent{http.DefaultTransport}}
	return client.Get(prices) // want `^httpdeadline: `
}

func Resty() (*resty.Response, error) {
	return resty.New().SetBaseURL(prices).R().Get("/gold") // want `^httpdeadline: `
}

func Resty3() (*resty3.Response, error) {
	return resty3.New().R().Get(prices) // want `^httpdeadline: `
}

func Retryable() (*http.Response, error) {
	client := retryablehttp.NewClient() // want `^httpdeadline: `
	client.RetryMax = 0
	return client.Get(prices)
}

// OAuth gives its deadline to the token source only.
func OAuth(tokens oauth2.TokenSource) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return oauth2.NewClient(ctx, tokens).Get(prices) // want `^httpdeadline: `
}
