package dependencies

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/sethvargo/go-retry" // v0.5, whose policies keep state; the other fixtures use the latest
)

type Depot struct {
	waits retry.Backoff
	conn  *pgx.Conn
}

func NewDepot(conn *pgx.Conn) *Depot {
	return &Depot{conn: conn, waits: retry.WithMaxDuration(time.Minute, retry.WithJitterPercent(20, retry.NewConstant(time.Second)))}
}

func (d *Depot) free(ctx context.Context) error {
	_, err := d.conn.Exec(ctx, freeSeats)
	return retry.RetryableError(err)
}

func (d *Depot) UnderOldBudget(ctx context.Context) error {
	return retry.Do(ctx, d.waits, d.free) // want `^retrybudget: .*long before`
}

func (d *Depot) Fibonacci(ctx context.Context) error {
	return retry.Do(ctx, retry.WithMaxRetries(5, retry.NewFibonacci(time.Second)), d.free) // want `^retryjitter: `
}
