package lookalikes

import (
	"context"
	"database/sql"
	"errors"
	"net/http"
	"time"

	"example.com/fixtures/internal/web"
)

type Keyring struct {
	keys []string
	used int
}

func (k *Keyring) Next() (string, bool) {
	if k.used >= len(k.keys) {
		return "", false
	}
	k.used++
	return k.keys[k.used-1], true
}

// Each account is tried once.
func WithEachKey(ctx context.Context, ring *Keyring) {
	for {
		key, ok := ring.Next()
		if !ok || web.Send(ctx, http.MethodGet, depot, nil, map[string]string{"X-Api-Key": key}) == nil {
			return
		}
	}
}

// The answer is 403 until someone has agreed.
func UntilApproved() bool {
	ticker, end := time.NewTicker(time.Second), time.After(time.Minute)
	for {
		select {
		case <-end:
			return false
		case <-ticker.C:
			if resp, err := web.Client.Get(depot + "/approval"); err == nil && resp.StatusCode == http.StatusOK {
				return true
			}
		}
	}
}

type stateError struct{ state string }

func (e *stateError) Error() string { return e.state }

// Another writer has taken the number.
func NextNumber(db *sql.DB) error {
	for {
		_, err := db.Exec("INSERT INTO tickets SELECT max(number) + 1 FROM tickets")
		if failure := new(stateError); !errors.As(err, &failure) || failure.state != "23505" {
			return err
		}
	}
}

func OnCompletion() func(context.Context) error {
	return func(_ context.Context) error { return web.Get(context.Background(), depot+"/completed") }
}

func Sideline(context.Context) error {
	// This one is not derived from the caller's.
	return web.Get(context.Background(), depot)
}
