package causes

import (
	"context"
	"errors"
	"net/http"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

type shop struct{}

func (shop) Fetch() error {
	resp, err := web.Client.Get(stock)
	if err == nil && resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	return err
}

func refresh(ctx context.Context, from any) error {
	return pace.Retry(ctx, 3, func() error { return from.(interface{ Fetch() error }).Fetch() }) // want `^retrypermanent: `
}

// Only this caller shows what is fetched, but the cure is not here.
func RefreshShop(ctx context.Context) error { return refresh(ctx, shop{}) }
