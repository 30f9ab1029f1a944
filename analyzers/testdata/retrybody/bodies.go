package retrybody

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const report = "https://files.example.com/reports/7"

func put(ctx context.Context, body io.Reader) error {
	return web.Send(ctx, http.MethodPut, report, body, nil)
}

func SameReader(ctx context.Context, data []byte) error {
	body := bytes.NewReader(data)
	return pace.Retry(ctx, 3, func() error { return put(ctx, body) }) // want `^retrybody: `
}

func SameRequest(ctx context.Context, text string) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodPut, report, strings.NewReader(text))
	return pace.Retry(ctx, 3, func() error { return web.Do(web.Client, req.Clone(ctx)) }) // want `^retrybody: `
}

func EncodedOnce(ctx context.Context, totals map[string]int) error {
	var body bytes.Buffer
	if err := json.NewEncoder(&body).Encode(totals); err != nil {
		return err
	}
	return pace.Retry(ctx, 3, func() error { return put(ctx, &body) }) // want `^retrybody: `
}

func ReaderFromOutside(ctx context.Context, body io.Reader) error {
	return pace.Retry(ctx, 3, func() error { return put(ctx, body) }) // want `^retrybody: `
}

// FileRewound fails although it seeks, because the transport has closed the file.
func FileRewound(ctx context.Context, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	return pace.Retry(ctx, 3, func() error {
		file.Seek(0, io.SeekStart)
		return put(ctx, file) // want `^retrybody: `
	})
}

func RestyReader(ctx context.Context, data []byte) (*resty.Response, error) {
	return resty.New().SetRetryCount(3).R().SetContext(ctx).SetBody(bytes.NewReader(data)).Put(report) // want `^retrybody: `
}

type Resender struct{ Next http.RoundTripper }

func (r Resender) RoundTrip(req *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		resp, err := r.Next.RoundTrip(req) // want `^retrybody: `
		if err == nil || attempt == 3 || pace.Wait(req.Context(), attempt) != nil {
			return resp, err
		}
	}
}

func Rebuilt(ctx context.Context, data []byte) error {
	return pace.Retry(ctx, 3, func() error { return put(ctx, bytes.NewReader(data)) })
}

func Rewound(ctx context.Context, data []byte) error {
	body := bytes.NewReader(data)
	return pace.Retry(ctx, 3, func() error {
		body.Seek(0, io.SeekStart)
		return put(ctx, body)
	})
}

func ResetReader(ctx context.Context, data []byte) error {
	body := new(bytes.Reader)
	return pace.Retry(ctx, 3, func() error {
		body.Reset(data)
		return put(ctx, body)
	})
}

func FileKeptOpen(ctx context.Context, file *os.File) error {
	return pace.Retry(ctx, 3, func() error {
		file.Seek(0, io.SeekStart)
		return put(ctx, io.NopCloser(file))
	})
}

func FromGetBody(ctx context.Context, text string) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodPut, report, strings.NewReader(text))
	return pace.Retry(ctx, 3, func() error {
		req.Body, _ = req.GetBody()
		return web.Do(web.Client, req)
	})
}

type Replayer struct{ Next http.RoundTripper }

func (r Replayer) RoundTrip(req *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		resp, err := r.Next.RoundTrip(req)
		if err == nil || attempt == 3 || req.Body != nil && req.GetBody == nil || pace.Wait(req.Context(), attempt) != nil {
			return resp, err
		}
		if req.GetBody != nil {
			req = req.Clone(req.Context())
			req.Body, _ = req.GetBody()
		}
	}
}

func RestyBytes(ctx context.Context, data []byte) (*resty.Response, error) {
	return resty.New().SetRetryCount(3).R().SetContext(ctx).SetBody(data).Put(report)
}

func RetryableReplays(ctx context.Context, body io.Reader) error {
	client := retryablehttp.NewClient()
	client.Backoff = retryablehttp.RateLimitLinearJitterBackoff
	req, _ := http.NewRequestWithContext(ctx, http.MethodPut, report, body)
	return web.Do(client.StandardClient(), req)
}
