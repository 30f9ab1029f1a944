package dependencies

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/kit/again"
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
