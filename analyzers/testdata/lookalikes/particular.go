package lookalikes

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v4"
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
