// Package payments is an API client as teams write them. It has no mistake.
package payments

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"github.com/google/uuid"

	"example.com/fixtures/internal/pace"
)

type Doer interface {
	Do(*http.Request) (*http.Response, error)
}

type Config struct {
	BaseURL     string
	MaxAttempts int
	Timeout     time.Duration
	MinDelay    time.Duration
	MaxDelay    time.Duration
}

type Client struct {
	cfg  Config
	http Doer
}

func New(cfg Config) *Client {
	if cfg.Timeout == 0 {
		cfg.Timeout = 10 * time.Second
	}
	if cfg.MaxAttempts <= 0 {
		cfg.MaxAttempts = 3
	}
	return &Client{cfg: cfg, http: &http.Client{Timeout: cfg.Timeout}}
}

type APIError struct {
	Status     int
	RetryAfter time.Duration
}

func (e *APIError) Error() string { return "status " + strconv.Itoa(e.Status) }

func (e *APIError) Temporary() bool {
	switch e.Status {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable:
		return true
	}
	return false
}

type call struct {
	method, path string
	header       http.Header
	body         []byte
}

type CallOption func(*call)

func WithKey(key string) CallOption { return func(c *call) { c.header.Set("Idempotency-Key", key) } }

func (c *Client) Charge(ctx context.Context, cents int, options ...CallOption) error {
	body, err := json.Marshal(map[string]int{"cents": cents})
	if err != nil {
		return err
	}
	op := &call{method: http.MethodPost, path: "/charges", header: http.Header{}, body: body}
	for _, apply := range options {
		apply(op)
	}
	if op.header.Get("Idempotency-Key") == "" {
		op.header.Set("Idempotency-Key", uuid.NewString())
	}
	return c.run(ctx, op)
}

func (c *Client) run(ctx context.Context, op *call) error {
	var failures []error
	for attempt := range c.cfg.MaxAttempts {
		err := c.once(ctx, op)
		if err == nil {
			return nil
		}
		failures = append(failures, err)
		delay := c.delay(attempt)
		if answer, ok := errors.AsType[*APIError](err); ok {
			if !answer.Temporary() {
				break
			}
			delay = max(delay, answer.RetryAfter)
		}
		if err := pace.For(ctx, delay); err != nil {
			return err
		}
	}
	return errors.Join(failures...)
}

func (c *Client) delay(attempt int) time.Duration {
	ceiling := c.cfg.MinDelay
	for range attempt {
		if ceiling *= 2; ceiling > c.cfg.MaxDelay {
			ceiling = c.cfg.MaxDelay
			break
		}
	}
	return ceiling/2 + rand.N(ceiling/2)
}

func (c *Client) once(ctx context.Context, op *call) error {
	req, err := http.NewRequestWithContext(ctx, op.method, c.cfg.BaseURL+op.path, bytes.NewReader(op.body))
	if err != nil {
		return err
	}
	for name, values := range op.header {
		for _, value := range values {
			req.Header.Add(name, value)
		}
	}
	req.Header.Set("X-Request-Id", uuid.NewString())
	resp, err := c.http.Do(req)
	if err != nil {
		return fmt.Errorf("%s %s: %w", op.method, op.path, err)
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 == 2 {
		return nil
	}
	failure := &APIError{Status: resp.StatusCode}
	if seconds, err := strconv.ParseFloat(resp.Header.Get("Retry-After"), 64); err == nil {
		failure.RetryAfter = time.Duration(seconds * float64(time.Second))
	}
	return failure
}
