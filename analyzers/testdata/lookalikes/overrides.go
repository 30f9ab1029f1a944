package lookalikes

import (
	"context"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/failsafe-go/failsafe-go/timeout"
	resty3 "resty.dev/v3"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func retryingResty() *resty3.Client {
	return resty3.New().SetTimeout(time.Second).SetRetryCount(3).SetRetryAllowNonIdempotent(true)
}

func RequestTurnsRetriesOff(ctx context.Context) error {
	_, err := retryingResty().R().SetContext(ctx).SetRetryCount(0).SetBody("{}").Post("https://bank.example/payments")
	return err
}

func RequestForbidsPost(ctx context.Context) error {
	_, err := retryingResty().R().SetContext(ctx).SetRetryAllowNonIdempotent(false).SetBody("{}").Post("https://bank.example/payments")
	return err
}

// This one sorts last, since one finding would stand for any others on the same client.
func WithConditionOnStatus(ctx context.Context) error {
	client := retryingResty().SetRetryDefaultConditions(false).AddRetryConditions(resty3.RetryConditionStatus5XX)
	_, err := client.R().SetContext(ctx).SetBody("{}").Post("https://bank.example/payments") // want `^idempotencykey: `
	return err
}

func LayersOnOtherFailures(ctx context.Context) error {
	client := retryingResty().SetRetryDefaultConditions(false).AddRetryConditions(resty3.RetryConditionStatusTooManyRequests)
	return pace.Retry(ctx, 3, func() error {
		_, err := client.R().SetContext(ctx).Get("https://shop.example/prices")
		return err
	})
}

func EndedByOuterTimeout(url string) error {
	endless := retrypolicy.NewBuilder[any]().WithMaxRetries(-1).WithBackoff(time.Second, time.Minute).WithJitterFactor(0.2).Build()
	return failsafe.With(timeout.New[any](time.Minute), endless).Run(func() error { return web.Load(url) })
}
