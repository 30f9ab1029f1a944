package idempotencykey

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/url"
	"syscall"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/google/uuid"
	"github.com/hashicorp/go-retryablehttp"
	resty3 "resty.dev/v3"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const payouts = "https://bank.example.com/v1/payouts"

func post(ctx context.Context, url string, body []byte, headers map[string]string) error {
	return web.Send(ctx, http.MethodPost, url, bytes.NewReader(body), headers)
}

func NoKey(ctx context.Context, body []byte) error {
	return pace.Retry(ctx, 5, func() error { return post(ctx, payouts, body, nil) }) // want `^idempotencykey: .*5 times with no`
}

func Patch(ctx context.Context, body []byte) error {
	return pace.Retry(ctx, 5, func() error { return web.Send(ctx, http.MethodPatch, payouts+"/7/credit", bytes.NewReader(body), nil) }) // want `^idempotencykey: .*PATCH`
}

func NewKeyEachTime(ctx context.Context, body []byte) error {
	for attempt := 1; ; attempt++ {
		req, _ := http.NewRequestWithContext(ctx, http.MethodPost, payouts, bytes.NewReader(body))
		req.Header.Set("Idempotency-Key", uuid.NewString())
		if err := web.Do(web.Client, req); err == nil || attempt == 5 || pace.Wait(ctx, attempt) != nil { // want `^idempotencykey: .*new Idempotency-Key`
			return err
		}
	}
}

func KeyFromClock(ctx context.Context, user string, body []byte) error {
	return pace.Retry(ctx, 5, func() error {
		key := fmt.Sprintf("%s-%d", user, time.Now().UnixNano())
		return post(ctx, payouts, body, map[string]string{"Idempotency-Key": key}) // want `^idempotencykey: .*new Idempotency-Key`
	})
}

func OnlyRequestID(ctx context.Context, body []byte) error {
	headers := map[string]string{"X-Request-Id": uuid.NewString()}
	return pace.Retry(ctx, 5, func() error { return post(ctx, payouts, body, headers) }) // want `^idempotencykey: .*X-Request-Id`
}

func OneKeyForAll(ctx context.Context, bodies [][]byte) {
	headers := map[string]string{"Idempotency-Key": uuid.NewString()}
	for _, body := range bodies {
		log.Print(pace.Retry(ctx, 5, func() error { return post(ctx, payouts, body, headers) })) // want `^idempotencykey: .*different operations`
	}
}

type Bank struct{ client *resty.Client }

func NewBank() *Bank {
	return &Bank{resty.New().SetRetryCount(3).SetHeader("Idempotency-Key", uuid.NewString())}
}

func (b *Bank) KeyOfTheClient(ctx context.Context, body []byte) (*resty.Response, error) {
	return b.client.R().SetContext(ctx).SetBody(body).Post(payouts) // want `^idempotencykey: .*shares`
}

func Resty(ctx context.Context, body []byte) (*resty.Response, error) {
	return resty.New().SetRetryCount(3).R().SetContext(ctx).SetBody(body).Post(payouts) // want `^idempotencykey: .*4 times`
}

func Resty3SendsPostOnce(ctx context.Context, body []byte) (*resty3.Response, error) {
	return resty3.New().SetRetryCount(3).R().SetContext(ctx).SetBody(body).Post(payouts)
}

func Retryable(body []byte) (*http.Response, error) {
	client := retryablehttp.NewClient()
	client.HTTPClient, client.Backoff = web.Client, retryablehttp.RateLimitLinearJitterBackoff
	return client.Post(payouts, "application/json", body) // want `^idempotencykey: .*5 times`
}

func KeyMadeOnce(ctx context.Context, bodies [][]byte) {
	for _, body := range bodies {
		headers := map[string]string{"Idempotency-Key": uuid.NewString()}
		log.Print(pace.Retry(ctx, 5, func() error { return post(ctx, payouts, body, headers) }))
	}
}

func KeyFromContent(ctx context.Context, body []byte) error {
	return pace.Retry(ctx, 5, func() error {
		return post(ctx, payouts, body, map[string]string{"X-Idempotency-Key": uuid.NewSHA1(uuid.NameSpaceURL, body).String()})
	})
}

type keyed struct{ key string }

func (k keyed) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("Idempotency-Key", k.key)
	return http.DefaultTransport.RoundTrip(req)
}

func KeyFromTransport(ctx context.Context, id string, body []byte) error {
	client := &http.Client{Transport: keyed{id}}
	return pace.Retry(ctx, 5, func() error {
		req, _ := http.NewRequestWithContext(ctx, http.MethodPost, payouts, bytes.NewReader(body))
		return web.Do(client, req)
	})
}

type payout struct {
	Reference string
	Cents     int
}

func IDInBody(ctx context.Context, cents int) error {
	body, _ := json.Marshal(payout{Reference: uuid.NewString(), Cents: cents})
	return pace.Retry(ctx, 5, func() error { return post(ctx, payouts, body, nil) })
}

func PathShowsSearch(ctx context.Context, body []byte) error {
	return pace.Retry(ctx, 5, func() error { return post(ctx, payouts+"/_search", body, nil) })
}

func BodyShowsGrant(ctx context.Context, issuer string) error {
	form := url.Values{"grant_type": {"client_credentials"}}.Encode()
	return pace.Retry(ctx, 5, func() error { return post(ctx, issuer, []byte(form), nil) })
}

func Put(ctx context.Context, body []byte) error {
	return pace.Retry(ctx, 5, func() error { return web.Send(ctx, http.MethodPut, payouts, bytes.NewReader(body), nil) })
}

func OnlyIfNeverSent(ctx context.Context, body []byte) error {
	for attempt := 1; ; attempt++ {
		err := post(ctx, payouts, body, nil)
		var op *net.OpError
		if !errors.As(err, &op) || op.Op != "dial" || attempt == 5 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func OnlyIfRefused(ctx context.Context, body []byte) error {
	for attempt := 1; ; attempt++ {
		if err := post(ctx, payouts, body, nil); !errors.Is(err, syscall.ECONNREFUSED) || attempt == 5 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func OutcomeReadFirst(ctx context.Context, outcome string, body []byte) error {
	for attempt := 1; ; attempt++ {
		err := post(ctx, payouts, body, nil)
		if err == nil || attempt == 2 || pace.Wait(ctx, attempt) != nil {
			return err
		}
		req, _ := http.NewRequestWithContext(ctx, http.MethodGet, outcome, nil)
		if resp, err := web.Client.Do(req); err != nil || resp.StatusCode != http.StatusNotFound {
			return err
		}
	}
}
