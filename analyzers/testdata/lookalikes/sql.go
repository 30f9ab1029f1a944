package lookalikes

import (
	"context"
	"database/sql"
)

// A transaction has the context that it began with.
func onTx(ctx context.Context, db *sql.DB) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("UPDATE seats SET held = false"); err != nil {
		return err
	}
	return tx.Commit()
}

// Whether a helper takes a context is a matter of style.
func throughHelper(ctx context.Context, db *sql.DB) (*sql.Rows, error) {
	if err := db.PingContext(ctx); err != nil {
		return nil, err
	}
	return seats(db)
}

func seats(db *sql.DB) (*sql.Rows, error) { return db.Query("SELECT id FROM seats") }

func besideContext(ctx context.Context, db *sql.DB) (*sql.Rows, error) {
	if err := db.PingContext(ctx); err != nil {
		return nil, err
	}
	return db.Query("SELECT id FROM seats") // want `^deadlinereset: `
}

func onStmt(ctx context.Context, db *sql.DB) error {
	stmt, err := db.PrepareContext(ctx, "DELETE FROM holds WHERE seat = ?")
	if err != nil {
		return err
	}
	_, err = stmt.Exec(7)
	return err
}
