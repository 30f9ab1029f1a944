package lookalikes

import (
	"context"
	"database/sql"
	"net/http"
	"time"

	"example.com/fixtures/internal/web"
)

// Cancelling on the next line forbids the call on purpose.
func offline(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	return web.Get(ctx, "https://shop.example/prices")
}

func cancelledTooSoon(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	cancel()
	return web.Get(ctx, "https://shop.example/prices") // want `^deadlineexpired: `
}

// A write is worth seeing through although the caller has left.
func bookSeat(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_, err := db.ExecContext(ctx, "UPDATE seats SET held = true WHERE id = 7")
	return err
}

// WithoutCancel says that even a read is to finish.
func showPrices(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	return web.Get(ctx, "https://shop.example/prices")
}

// The context also serves the release, which has to outlive the caller's.
func underLease(ctx context.Context) error {
	own, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	if err := web.Send(own, http.MethodPut, "https://shop.example/leases/7", nil, nil); err != nil {
		return err
	}
	defer releaseLease(own)
	return web.Get(ctx, "https://shop.example/prices")
}

func releaseLease(ctx context.Context) error {
	return web.Send(ctx, http.MethodDelete, "https://shop.example/leases/7", nil, nil)
}

// A delete that is cut short leaves litter behind.
func deleteUpload(ctx context.Context) error {
	own, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return web.Send(own, http.MethodDelete, "https://shop.example/uploads/7", nil, nil)
}

func showUpload(ctx context.Context) error {
	own, cancel := context.WithTimeout(context.Background(), time.Minute) // want `^deadlinereset: `
	defer cancel()
	return web.Get(own, "https://shop.example/uploads/7")
}
