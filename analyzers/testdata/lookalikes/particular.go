package lookalikes

import (
	"context"
	"database/sql"
	"errors"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v4"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

var ErrStale = errors.New("changed since it was read")

type Versioned interface {
	Swap(ctx context.Context, key string) error
}

// Only a lost race leads back.
func Retitle(ctx context.Context, store Versioned, key string) error {
	return backoff.Retry(func() error {
		err := store.Swap(ctx, key)
		if err != nil && !errors.Is(err, ErrStale) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.NewExponentialBackOff())
}

// The goroutine watches for a peer to come back.
func Monitor(check func() error) {
	go func() {
		for check() != nil {
			time.Sleep(time.Second)
		}
	}()
}

// One process waits for its own database.
func OpenAccounts(db *sql.DB) (err error) {
	for range 30 {
		if err = db.Ping(); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

// The code gives up on a timeout by design, so the total is all that is meant.
func Notify(ctx context.Context, url string, limit time.Duration) (err error) {
	client := &http.Client{Timeout: limit}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for attempt := range 3 {
		if err = web.Via(ctx, client, url); err == nil || errors.Is(err, context.DeadlineExceeded) {
			break
		}
		if err := pace.Wait(ctx, attempt); err != nil {
			return err
		}
	}
	return err
}
