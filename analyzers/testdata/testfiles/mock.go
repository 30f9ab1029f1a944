// Package testfiles must get the same verdicts with and without its test file, which most drivers load.
package testfiles

import (
	"context"
	"net/http"
)

type Prices interface {
	Refresh(ctx context.Context) error
}

type remotePrices struct{}

func NewPrices() Prices { return remotePrices{} }

func (remotePrices) Refresh(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://prices.example.com", nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// Update is wrong for the only real Prices, though the mock makes no remote call.
func Update(ctx context.Context, prices Prices) error {
	return prices.Refresh(context.Background()) // want `^deadlinereset: `
}

// Ping is wrong with the default client, though the test gives that a timeout.
func Ping() error {
	resp, err := http.Get("https://prices.example.com/health") // want `^httpdeadline: `
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// Forward is right, though the test calls it with no deadline.
func Forward(ctx context.Context) error {
	return remotePrices{}.Refresh(ctx)
}
