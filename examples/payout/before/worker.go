// Package before pays out through two retry layers that each look reasonable alone.
package before

import (
	"context"
	"crypto/rand"
	"time"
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

// Pay sends a payout, and tries again if that fails.
func (w *Worker) Pay(ctx context.Context, payout Payout) error {
	var err error
	for range 3 {
		attemptCtx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		err = w.provider.create(attemptCtx, rand.Text(), payout)
		cancel()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(200 * time.Millisecond):
		}
	}
	return err
}
