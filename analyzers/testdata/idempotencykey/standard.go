package idempotencykey

import (
	"context"
	"net/http"
	"uuid"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func pay(ctx context.Context, key uuid.UUID) error {
	return web.Send(ctx, http.MethodPost, "https://bank.example.com/v1/payouts", nil, map[string]string{"Idempotency-Key": key.String()})
}

func NewEachTime(ctx context.Context) error {
	return pace.Retry(ctx, 5, func() error { return pay(ctx, uuid.New()) }) // want `^idempotencykey: .*new Idempotency-Key`
}

func RandomEachTime(ctx context.Context) error {
	return pace.Retry(ctx, 5, func() error { return pay(ctx, uuid.NewV4()) }) // want `^idempotencykey: .*new Idempotency-Key`
}

func OrderedEachTime(ctx context.Context) error {
	return pace.Retry(ctx, 5, func() error { return pay(ctx, uuid.NewV7()) }) // want `^idempotencykey: .*new Idempotency-Key`
}

func MadeOnce(ctx context.Context) error {
	key := uuid.New()
	return pace.Retry(ctx, 5, func() error { return pay(ctx, key) })
}

func ParsedEachTime(ctx context.Context, order string) error {
	return pace.Retry(ctx, 5, func() error { return pay(ctx, uuid.MustParse(order)) })
}
