package dependencies

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/manifoldco/promptui"
)

// A person decides on each attempt, and sets the pace.
func ConnectWhileConfirmed(ctx context.Context, url string) (*pgx.Conn, error) {
	for {
		conn, err := pgx.Connect(ctx, url)
		if err == nil {
			return conn, nil
		}
		confirm := promptui.Prompt{Label: "Try again", IsConfirm: true}
		if _, declined := confirm.Run(); declined != nil {
			return nil, err
		}
	}
}

func ConnectUnasked(ctx context.Context, url string) (conn *pgx.Conn, err error) {
	for range 5 {
		if conn, err = pgx.Connect(ctx, url); err == nil { // want `^retrybackoff: `
			break
		}
	}
	return conn, err
}
