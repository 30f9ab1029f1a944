package lookalikes

import (
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"time"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/web"
)

// The caller has given up, and the report must still go out.
func Report(ctx context.Context, url string) error {
	if ctx.Err() == context.Canceled || ctx.Err() == context.DeadlineExceeded {
		last, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		return web.Get(last, url)
	}
	return web.Get(ctx, url)
}

func Hedge(_ context.Context, url string) error {
	// We do not want a faster attempt to cancel this one.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return web.Get(ctx, url)
}

func YearEnd(ledger ledgerpb.LedgerClient) (*ledgerpb.Reply, error) {
	// Don't put any timeout here: closing the books takes hours.
	return ledger.Balance(context.Background(), &ledgerpb.BalanceRequest{})
}

func downloadKeys() (err error) {
	for range 3 {
		if err = web.Load("https://login.example/keys"); err == nil {
			break
		}
		time.Sleep(time.Second + rand.N(time.Second))
	}
	return err
}

func parseToken() error { return downloadKeys() }

func readClaims() error { return parseToken() }

// The context is three calls away from the loop.
func Admit(ctx context.Context) error {
	if err := readClaims(); err != nil {
		return err
	}
	return ctx.Err()
}

// The deadline is carried over by hand, with a floor.
func AtLeastASecond(ctx context.Context, url string) error {
	deadline, _ := ctx.Deadline()
	own, cancel := context.WithTimeout(context.Background(), max(time.Until(deadline), time.Second))
	defer cancel()
	return web.Get(own, url)
}

// Thirty is a count of seconds, not a total of 30ns.
func ForHalfAMinute(url string) (err error) {
	for start := time.Now(); time.Since(start).Seconds() < 30; {
		if err = web.Load(url); err == nil {
			break
		}
		time.Sleep(time.Second + rand.N(time.Second))
	}
	return err
}

// A dump takes as long as the database is large.
func Copy(to io.Writer) error {
	resp, err := http.Get("https://db.example/dump")
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	_, err = io.Copy(to, resp.Body)
	return err
}
