package idempotencystore

import (
	"context"
	"database/sql"
)

const Schema = `CREATE TABLE refunds (key text, cents int)`

type Message struct{ IdempotencyKey string }

func ConsumeWithoutIndex(ctx context.Context, db *sql.DB, m Message) error {
	var seen bool
	if err := db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM refunds WHERE key = $1)", m.IdempotencyKey).Scan(&seen); err != nil || seen {
		return err
	}
	_, err := db.ExecContext(ctx, "INSERT INTO refunds (key) VALUES ($1)", m.IdempotencyKey) // want `^idempotencystore: .*read and then a write`
	return err
}

func ConsumeWithUnseenSchema(ctx context.Context, db *sql.DB, m Message) error {
	var seen bool
	if err := db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM charges WHERE key = $1)", m.IdempotencyKey).Scan(&seen); err != nil || seen {
		return err
	}
	_, err := db.ExecContext(ctx, "INSERT INTO charges (key) VALUES ($1)", m.IdempotencyKey)
	return err
}

func ConsumeAtomically(ctx context.Context, db *sql.DB, m Message) error {
	_, err := db.ExecContext(ctx, "INSERT INTO refunds (key) VALUES ($1) ON CONFLICT DO NOTHING", m.IdempotencyKey)
	return err
}
