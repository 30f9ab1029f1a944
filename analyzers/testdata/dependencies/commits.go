package dependencies

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

const freeSeats = "UPDATE seats SET held = false"

// A commit that is cut short leaves the outcome unknown.
func FreshCommit(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, freeSeats); err != nil {
		return err
	}
	return tx.Commit(context.Background())
}

func FreshStatement(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(context.Background(), freeSeats); err != nil { // want `^deadlinereset: `
		return err
	}
	return tx.Commit(ctx)
}

func BoundedCommit(_ context.Context, tx pgx.Tx) error {
	fresh, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	return tx.Commit(fresh)
}
