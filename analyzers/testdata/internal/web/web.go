// Package web holds HTTP calls that have no mistake, so that a fixture shows only its own.
package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"
)

// Client bounds every call.
var Client = &http.Client{Timeout: 10 * time.Second}

// Do sends a request once. It fails only if another attempt may succeed.
func Do(client *http.Client, req *http.Request) error {
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusInternalServerError {
		return errors.New(resp.Status)
	}
	return nil
}

// Via sends one GET with the given client.
func Via(ctx context.Context, client *http.Client, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	return Do(client, req)
}

// Get sends one GET.
func Get(ctx context.Context, url string) error { return Via(ctx, Client, url) }

// Load is Get for a caller that has no context.
func Load(url string) error { return Get(context.Background(), url) }

// Send sends one request with a body, and with headers given as names and values.
func Send(ctx context.Context, method, url string, body io.Reader, headers map[string]string) error {
	req, err := http.NewRequestWithContext(ctx, method, url, body)
	if err != nil {
		return err
	}
	for name, value := range headers {
		req.Header.Set(name, value)
	}
	return Do(Client, req)
}
