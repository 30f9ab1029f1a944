package dependencies

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
)

// Only a missing row leads back, so the loop waits for another writer.
func SeatOf(ctx context.Context, conn *pgx.Conn, guest string) (seat int, err error) {
	for range 10 {
		err = conn.QueryRow(ctx, "SELECT seat FROM guests WHERE name = $1", guest).Scan(&seat)
		if !errors.Is(err, pgx.ErrNoRows) {
			break
		}
		time.Sleep(time.Second)
	}
	return seat, err
}
