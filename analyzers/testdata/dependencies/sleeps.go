package dependencies

import (
	"context"
	"math/rand/v2"
	"net/http"
	"time"

	"example.com/kit/again"
	"example.com/kit/store"
	"github.com/jackc/pgx/v5"
)

func delay(attempt int) time.Duration { return rand.N(time.Second << attempt) }

// The library has the context already, so its user can do no more.
func LibraryHasContext(ctx context.Context, conn *pgx.Conn) error {
	return again.Do(ctx, delay, func() error { return conn.Ping(ctx) })
}

func LibraryLacksContext(ctx context.Context, conn *pgx.Conn) error {
	return again.Blindly(delay, func() error { return conn.Ping(ctx) }) // want `^retrycancel: .*pass the context`
}

func steady(int) time.Duration { return time.Second }

// The SDK has the context already. Settling the one finding runs the SDK by itself, where no caller is the user's.
func LibraryRetriesItself(ctx context.Context, conn *pgx.Conn) error {
	return store.Refresh(ctx, &http.Client{Timeout: time.Second}, "https://store.example", steady, func() error { // want `^retryjitter: .*Exec`
		_, err := conn.Exec(ctx, freeSeats)
		return err
	})
}
