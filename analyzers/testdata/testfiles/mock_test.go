package testfiles

import (
	"context"
	"net/http"
	"time"
)

type mockPrices struct{}

func (mockPrices) Refresh(context.Context) error { return nil }

func init() {
	http.DefaultClient = &http.Client{Timeout: time.Second}
}

func exercise() {
	_ = Update(context.Background(), mockPrices{})
	_ = Forward(context.Background())
	_, _ = (&http.Client{}).Get("https://prices.example.com")
}
