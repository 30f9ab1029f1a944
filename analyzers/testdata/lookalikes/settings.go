package lookalikes

import (
	"context"
	"net/http"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func listed(code codes.Code, retryable []codes.Code) bool {
	for _, candidate := range retryable {
		if candidate == code {
			return true
		}
	}
	return false
}

// The list of codes is a setting, and nothing says that it holds a permanent one.
func onConfiguredCodes(ctx context.Context, ledger ledgerpb.LedgerClient, retryable []codes.Code) (err error) {
	for attempt := range 3 {
		if _, err = ledger.Balance(ctx, &ledgerpb.BalanceRequest{}); err == nil || !listed(status.Code(err), retryable) {
			break
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pace.Delay(attempt)):
		}
	}
	return err
}

type catalog struct{ client *http.Client }

func newCatalog(timeout time.Duration) *catalog {
	return &catalog{client: &http.Client{Timeout: timeout}}
}

// The constructor's timeout is meant for each request, not for this operation.
func (c *catalog) refresh() (err error) {
	for attempt := range 3 {
		if err = web.Via(context.Background(), c.client, "https://catalog.example/items"); err == nil {
			break
		}
		time.Sleep(pace.Delay(attempt))
	}
	return err
}

// The fresh timeout only tells the time; the call has the caller's context.
func readFor(ctx context.Context, pages []string) error {
	timer, stop := context.WithTimeout(context.Background(), time.Minute)
	defer stop()
	for _, page := range pages {
		if timer.Err() != nil {
			break
		}
		if err := web.Get(ctx, page); err != nil {
			return err
		}
	}
	return nil
}

type provider struct{ ctx context.Context }

func (p *provider) SetContext(ctx context.Context) { p.ctx = ctx }

type Mailer struct{ provider }

func NewMailer() *Mailer { return &Mailer{provider{ctx: context.Background()}} }

// The constructor's context is only a default, which the setter replaces.
func (m *Mailer) Profile() error {
	return web.Via(m.ctx, http.DefaultClient, "https://mail.example/me")
}
