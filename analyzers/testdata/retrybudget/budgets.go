package retrybudget

import (
	"context"
	"math/rand/v2"
	"net/http"
	"time"

	backoff4 "github.com/cenkalti/backoff/v4"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const stock = "https://stock.example.com/levels"

func within(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return web.Via(ctx, http.DefaultClient, stock)
}

func WholeTimeoutEachTime(ctx context.Context, timeout time.Duration) error {
	return pace.Retry(ctx, 3, func() error { return within(ctx, timeout) }) // want `^retrybudget: .*whole`
}

func SameTimeoutTwice(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return pace.Retry(ctx, 3, func() error { return within(ctx, limit) }) // want `^retrybudget: .*uses up the total`
}

func AttemptExceedsTotal(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return pace.Retry(ctx, 3, func() error { return within(ctx, 30*time.Second) }) // want `^retrybudget: .*30s.*5s`
}

func TimeoutsUnderOneDeadline(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	for attempt := 1; ; attempt++ {
		_, err := ledger.Balance(ctx, &ledgerpb.BalanceRequest{}) // want `^retrybudget: .*one deadline`
		if status.Code(err) != codes.DeadlineExceeded || attempt == 3 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func PausesExceedTotal(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	for attempt := 0; attempt < 5 && web.Via(ctx, http.DefaultClient, stock) != nil; attempt++ { // want `^retrybudget: .*waits at least`
		if pace.For(ctx, 3*time.Second+rand.N(time.Second)) != nil {
			return
		}
	}
}

var shared = backoff4.NewExponentialBackOff()

// ResetByLibrary may keep its policy, since Retry starts the clock anew.
func ResetByLibrary() error { return backoff4.Retry(func() error { return web.Load(stock) }, shared) }

func LoneTotal(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return pace.Retry(ctx, 3, func() error { return web.Via(ctx, http.DefaultClient, stock) })
}

func OwnTimeoutForEach(ctx context.Context) error {
	return pace.Retry(ctx, 3, func() error { return within(ctx, 2*time.Second) })
}

func ShareOfTotal(ctx context.Context, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return pace.Retry(ctx, 3, func() error { return within(ctx, timeout/3) })
}

func CountAsBackstop(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	for attempt := 0; attempt < 100 && web.Get(ctx, stock) != nil; attempt++ {
		if pace.For(ctx, time.Second+rand.N(time.Second)) != nil {
			return
		}
	}
}
