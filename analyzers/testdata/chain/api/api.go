// Package api is the start of the chain. Its mistakes can be proved only with what transport does.
package api

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/fixtures/chain/billing"
)

func Once(ctx context.Context, id string) error {
	return billing.Invoice(ctx, id)
}

func Restarted(ctx context.Context, id string) error {
	return billing.Invoice(context.Background(), id) // want `^deadlinereset: `
}

func Retried(ctx context.Context, id string) error {
	for attempt := 1; ; attempt++ {
		err := billing.Invoice(ctx, id) // want `^retrystorm: .*3 x 5 = 15`
		if err == nil || attempt == 3 {
			return err
		}
		select {
		case <-time.After(rand.N(time.Second << attempt)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
