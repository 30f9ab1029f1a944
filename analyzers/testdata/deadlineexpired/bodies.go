package deadlineexpired

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/fixtures/internal/web"
)

func openBriefly(ctx context.Context, url string) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

func DecodesAfterCancel(ctx context.Context, url string, into any) error {
	resp, err := openBriefly(ctx, url) // want `^deadlineexpired: .*response has yet to be read`
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	return json.NewDecoder(resp.Body).Decode(into)
}

func OnlyDrains(ctx context.Context, url string) (int, error) {
	resp, err := openBriefly(ctx, url)
	if err != nil {
		return 0, err
	}
	_, _ = io.Copy(io.Discard, resp.Body)
	return resp.StatusCode, resp.Body.Close()
}

func openBuffered(ctx context.Context, url string) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	resp.Body = io.NopCloser(bytes.NewReader(data))
	return resp, err
}

func ReadsCopy(ctx context.Context, url string) ([]byte, error) {
	resp, err := openBuffered(ctx, url)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(resp.Body)
}

func ShadowedByGroup(ctx context.Context, url string) error {
	group, ctx := errgroup.WithContext(ctx)
	if err := group.Wait(); err != nil {
		return err
	}
	return web.Get(ctx, url) // want `^deadlineexpired: .*use its parent`
}
