// Package strict is clean by default. Its findings are those of the strict setting.
package strict

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/pace"
)

const stock = "https://stock.example.com/levels"

func ClientFromOutside(client *http.Client) (*http.Response, error) {
	return client.Get(stock) // want `^httpdeadline: .*cannot be shown`
}

func ContextFromOutside(ctx context.Context, ledger ledgerpb.LedgerClient) (*ledgerpb.Reply, error) {
	return ledger.Balance(ctx, &ledgerpb.BalanceRequest{}) // want `^grpcdeadline: .*cannot be shown`
}

func balance(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_, err := ledger.Balance(ctx, &ledgerpb.BalanceRequest{})
	return err
}

func BoundedOnlyByContext(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	for attempt := 1; ; attempt++ {
		if err := balance(ctx, ledger); status.Code(err) != codes.Unavailable || pace.Wait(ctx, attempt) != nil { // want `^retrycap: .*cannot be shown` `^retrybudget: .*none for the whole`
			return err
		}
	}
}

func AnyFailure(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for attempt := 1; ; attempt++ {
		if err := balance(ctx, ledger); err == nil || pace.Wait(ctx, attempt) != nil { // want `^retrypermanent: .*whatever the failure`
			return err
		}
	}
}

func ProvesItself(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for attempt := 1; ; attempt++ {
		if err := balance(ctx, ledger); status.Code(err) != codes.Unavailable || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

type Orders struct {
	Keys    *redis.Client
	claimed sync.Map
}

func (o *Orders) InMemory(w http.ResponseWriter, r *http.Request) {
	o.claimed.LoadOrStore(r.PathValue("user")+":"+r.Header.Get("Idempotency-Key"), time.Now()) // want `^idempotencystore: .*only in memory`
}

func (o *Orders) NoScope(w http.ResponseWriter, r *http.Request) {
	o.Keys.SetNX(r.Context(), r.Header.Get("Idempotency-Key"), 1, time.Hour) // want `^idempotencystore: .*no scope`
}

func (o *Orders) ScopedByUser(w http.ResponseWriter, r *http.Request) {
	o.Keys.SetNX(r.Context(), r.PathValue("user")+":"+r.Header.Get("Idempotency-Key"), 1, time.Hour)
}

func (o *Orders) ScopedByOperation(w http.ResponseWriter, r *http.Request) {
	o.Keys.SetNX(r.Context(), "refund:"+r.Header.Get("Idempotency-Key"), 1, time.Hour)
}
