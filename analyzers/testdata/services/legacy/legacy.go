// Package legacy is a service as it grows over the years, with a mistake in each method.
package legacy

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	avast "github.com/avast/retry-go/v4"
	"github.com/go-resty/resty/v2"
	"github.com/twitchtv/twirp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/ledgertwirp"
	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

type Clock interface{ Sleep(time.Duration) }

type systemClock struct{}

func (systemClock) Sleep(d time.Duration) { time.Sleep(d) }

type Service struct {
	clock    Clock
	db       *sql.DB
	ledger   ledgerpb.LedgerClient
	rest     *resty.Client
	attempts int
}

func New(db *sql.DB, conn *grpc.ClientConn) *Service {
	return &Service{clock: systemClock{}, db: db, ledger: ledgerpb.NewLedgerClient(conn), rest: resty.New().SetTimeout(time.Second), attempts: 5}
}

func (s *Service) InjectedClock(url string) {
	for attempt := 0; attempt < s.attempts && web.Load(url) != nil; attempt++ {
		s.clock.Sleep(time.Second) // want `^retryjitter: `
	}
}

func (s *Service) Schedule(url string) {
	for _, delay := range []time.Duration{time.Second, 5 * time.Second, time.Minute} {
		if web.Load(url) == nil {
			return
		}
		time.Sleep(delay) // want `^retryjitter: `
	}
}

func (s *Service) Ticker(url string) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for attempt := 0; attempt < 5 && web.Load(url) != nil; attempt++ {
		<-ticker.C // want `^retryjitter: `
	}
}

func (s *Service) transact(ctx context.Context) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, "UPDATE accounts SET cents = cents - 5"); err != nil {
		return err
	}
	return tx.Commit()
}

func (s *Service) Deadlock(ctx context.Context) error {
	for attempt := 1; ; attempt++ {
		err := s.transact(ctx)
		if err == nil || !strings.Contains(err.Error(), "deadlock") || attempt == 5 {
			return err
		}
		time.Sleep(time.Second) // want `^retryjitter: ` `^retrycancel: `
	}
}

func (s *Service) ShadowedCounter(url string) error {
	for failures := 0; failures < 5; {
		if web.Load(url) == nil { // want `^retrycap: `
			return nil
		}
		failures := failures + 1
		time.Sleep(pace.Delay(failures))
	}
	return errors.New("down")
}

func (s *Service) RestyInLoop(ctx context.Context, order any) error {
	for attempt := 1; ; attempt++ {
		resp, err := s.rest.R().SetContext(ctx).SetBody(order).Post("https://shop.example.com/orders") // want `^idempotencykey: ` `^retrypermanent: `
		if err == nil && resp.IsSuccess() || attempt == 3 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func (s *Service) AnyCodeButOK(ctx context.Context) error {
	for attempt := 1; ; attempt++ {
		_, err := s.ledger.Balance(ctx, &ledgerpb.BalanceRequest{}) // want `^retrypermanent: .*InvalidArgument`
		if answer, _ := status.FromError(err); answer.Code() == codes.OK || attempt == 3 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func (s *Service) TwirpNotFound(ctx context.Context, url string) error {
	ledger := ledgertwirp.NewLedgerJSONClient(url, web.Client)
	for attempt := 1; ; attempt++ {
		_, err := ledger.Balance(ctx, &ledgerpb.BalanceRequest{}) // want `^retrypermanent: .*InvalidArgument`
		var failure twirp.Error
		if !errors.As(err, &failure) || failure.Code() == twirp.NotFound || attempt == 5 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func (s *Service) ServiceConfigRetriesNotFound(ctx context.Context, addr string) (*ledgerpb.Reply, error) {
	conn, err := grpc.NewClient(addr, grpc.WithDefaultServiceConfig(`{"methodConfig": [{"name": [{}], "retryPolicy": {"maxAttempts": 3,
		"initialBackoff": "1s", "maxBackoff": "9s", "backoffMultiplier": 2, "retryableStatusCodes": ["UNAVAILABLE", "INVALID_ARGUMENT"]}}]}`))
	if err != nil {
		return nil, err
	}
	return ledgerpb.NewLedgerClient(conn).Balance(ctx, &ledgerpb.BalanceRequest{}) // want `^retrypermanent: .*InvalidArgument`
}

func (s *Service) LaterOnTimer(url string) {
	if web.Load(url) != nil { // want `^retrycap: `
		time.AfterFunc(pace.Delay(3), func() { s.LaterOnTimer(url) })
	}
}

func (s *Service) BareInOption(url string) error {
	return avast.Do(func() error { return web.Load(url) }, avast.Delay(500)) // want `^timeoutunit: `
}

func (s *Service) BareInDialer() *net.Dialer {
	return &net.Dialer{Timeout: 30} // want `^timeoutunit: `
}

func (s *Service) BareInDialOption(addr string) (*grpc.ClientConn, error) {
	return grpc.Dial(addr, grpc.WithTimeout(5)) // want `^timeoutunit: `
}

func (s *Service) BareInHandler(next http.Handler) http.Handler {
	return http.TimeoutHandler(next, 30, "too slow") // want `^timeoutunit: `
}
