// Package sloppy holds one loop that breaks five rules, and the same loop as the messages advise.
package sloppy

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/google/uuid"

	"example.com/fixtures/internal/web"
)

const payouts = "https://bank.example.com/v1/payouts"

func Pay(ctx context.Context, order []byte) error {
	for {
		req, err := http.NewRequestWithContext(ctx, http.MethodPost, payouts, bytes.NewReader(order))
		if err != nil {
			return err
		}
		resp, err := web.Client.Do(req) // want `^retrycap: .*stop after a number` `^retrypermanent: .*stop on those` `^idempotencykey: .*send one Idempotency-Key`
		if err == nil {
			if resp.Body.Close(); resp.StatusCode == http.StatusOK {
				return nil
			}
		}
		time.Sleep(time.Second) // want `^retryjitter: .*add jitter` `^retrycancel: .*select on ctx.Done`
	}
}

func PayAsAdvised(ctx context.Context, order []byte) error {
	key := uuid.NewString()
	for attempt := 1; ; attempt++ {
		req, err := http.NewRequestWithContext(ctx, http.MethodPost, payouts, bytes.NewReader(order))
		if err != nil {
			return err
		}
		req.Header.Set("Idempotency-Key", key)
		resp, err := web.Client.Do(req)
		if err == nil {
			if resp.Body.Close(); resp.StatusCode == http.StatusOK {
				return nil
			}
			if err = errors.New(resp.Status); resp.StatusCode < http.StatusInternalServerError {
				return err
			}
		}
		if attempt == 5 {
			return err
		}
		select {
		case <-time.After(rand.N(time.Second << attempt)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
