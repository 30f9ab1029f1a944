// Package after pays out through one retry layer, one deadline and one idempotency key.
package after

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

const (
	maxSends    = 2
	totalTime   = 12 * time.Second
	shortestGap = 200 * time.Millisecond
)

// Payout is money owed to an account.
type Payout struct {
	ID      string `json:"id"`
	Account string `json:"account"`
	Cents   int64  `json:"cents"`
}

// Worker sends payouts to the payment provider.
type Worker struct {
	provider *provider
}

// NewWorker returns a worker for the provider at baseURL.
func NewWorker(baseURL string) *Worker {
	return &Worker{provider: newProvider(baseURL)}
}

// Pay sends a payout. After an unclear result it asks whether the payout was made, and only then resends.
//
//retrylint:contract sends=2 deadline=12s key
func (w *Worker) Pay(ctx context.Context, payout Payout) error {
	ctx, cancel := context.WithTimeout(ctx, totalTime)
	defer cancel()

	for send := 1; ; send++ {
		err := w.provider.create(ctx, payout.ID, payout)
		if err == nil || errors.Is(err, ErrRefused) || send == maxSends {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(shortestGap + rand.N(shortestGap)):
		}
		if w.provider.confirms(ctx, payout.ID) {
			return nil
		}
	}
}
