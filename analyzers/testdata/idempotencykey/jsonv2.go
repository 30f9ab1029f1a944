package idempotencykey

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"net/http"
	"uuid"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

type transferOrder struct {
	Key   string `json:"idempotency_key"`
	Cents int    `json:"cents"`
}

const payoutsURL = "https://bank.example.com/v1/payouts"

func MarshalsNewKey(ctx context.Context) error {
	return pace.Retry(ctx, 5, func() error {
		body, err := json.Marshal(transferOrder{Key: uuid.New().String()})
		if err != nil {
			return err
		}
		return web.Send(ctx, http.MethodPost, payoutsURL, bytes.NewReader(body), nil) // want `^idempotencykey: .*with a new`
	})
}

func WritesNewKey(ctx context.Context) error {
	return pace.Retry(ctx, 5, func() error {
		var body bytes.Buffer
		if err := json.MarshalWrite(&body, transferOrder{Key: uuid.New().String()}); err != nil {
			return err
		}
		return web.Send(ctx, http.MethodPost, payoutsURL, &body, nil) // want `^idempotencykey: .*with a new`
	})
}

func WritesOneKey(ctx context.Context) error {
	order := transferOrder{Key: uuid.New().String()}
	return pace.Retry(ctx, 5, func() error {
		var body bytes.Buffer
		if err := json.MarshalWrite(&body, order); err != nil {
			return err
		}
		return web.Send(ctx, http.MethodPost, payoutsURL, &body, nil)
	})
}

func OnlyTagNamesKey(ctx context.Context, key string) error {
	body, err := json.Marshal(transferOrder{Key: key})
	if err != nil {
		return err
	}
	return pace.Retry(ctx, 5, func() error { return web.Send(ctx, http.MethodPost, payoutsURL, bytes.NewReader(body), nil) })
}
