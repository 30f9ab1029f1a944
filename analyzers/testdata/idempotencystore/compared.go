package idempotencystore

import (
	"context"
	"database/sql"
	"errors"
)

type Entry struct {
	IdempotencyKey string

	Payee, Memo, Bank, Branch, Town, Country, Currency, Purpose, Channel, Reference, Payer, Scheme, Region, Office string
}

// firstDifference is too long to be followed.
func firstDifference(a, b *Entry) string {
	for _, field := range [][3]string{
		{"payee", a.Payee, b.Payee}, {"memo", a.Memo, b.Memo}, {"bank", a.Bank, b.Bank},
		{"branch", a.Branch, b.Branch}, {"town", a.Town, b.Town}, {"country", a.Country, b.Country},
		{"currency", a.Currency, b.Currency}, {"purpose", a.Purpose, b.Purpose}, {"channel", a.Channel, b.Channel},
		{"reference", a.Reference, b.Reference}, {"payer", a.Payer, b.Payer}, {"scheme", a.Scheme, b.Scheme},
		{"region", a.Region, b.Region}, {"office", a.Office, b.Office},
	} {
		if field[1] != field[2] {
			return field[0]
		}
	}
	return ""
}

func load(ctx context.Context, db *sql.DB, e *Entry) (*Entry, error) {
	if _, err := db.ExecContext(ctx, "INSERT INTO entries VALUES ($1, $2) ON CONFLICT DO NOTHING", e.IdempotencyKey, e.Payee); err != nil {
		return nil, err
	}
	var held Entry
	return &held, db.QueryRowContext(ctx, "SELECT payee, memo FROM entries WHERE key = $1", e.IdempotencyKey).Scan(&held.Payee, &held.Memo)
}

func AppendsOrCompares(ctx context.Context, db *sql.DB, e *Entry) (*Entry, error) {
	held, err := load(ctx, db, e)
	if err == nil && firstDifference(held, e) != "" {
		return nil, errors.New("another entry has that key")
	}
	return held, err
}

func replay(ctx context.Context, db *sql.DB, e *Entry) (*Entry, error) {
	if _, err := db.ExecContext(ctx, "INSERT INTO entries VALUES ($1, $2) ON CONFLICT DO NOTHING", e.IdempotencyKey, e.Payee); err != nil {
		return nil, err
	}
	var held Entry
	return &held, db.QueryRowContext(ctx, "SELECT payee, memo FROM entries WHERE key = $1", e.IdempotencyKey).Scan(&held.Payee, &held.Memo) // want `^idempotencystore: .*without comparing`
}

func AppendsOrReplays(ctx context.Context, db *sql.DB, e *Entry) (*Entry, error) {
	return replay(ctx, db, e)
}
