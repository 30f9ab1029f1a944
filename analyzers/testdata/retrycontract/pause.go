package retrycontract

import (
	"context"
	"math/rand/v2"
	"time"
)

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(rand.N(100 * time.Millisecond)):
		return nil
	}
}
