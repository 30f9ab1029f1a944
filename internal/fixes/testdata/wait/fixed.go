package wait

import (
	"context"
	"net/http"
	"net/url"
	"time"
)

func try(context.Context) error { return nil }

func plain(ctx context.Context) (err error) {
	for range 3 {
		if err = try(ctx); err == nil {
			break
		}
		time.Sleep(time.Second) // this comment stays on its line
	}
	return err
}

func zeros[T any](ctx context.Context) (a, b int, s string, ok bool, u url.URL, p *int, d time.Duration, t T, err error) {
	for try(ctx) != nil {
		time.Sleep(time.Second)
	}
	return
}

func handler(w http.ResponseWriter, r *http.Request) {
	for try(r.Context()) != nil {
		time.Sleep(time.Second)
	}
}

func notTheAttemptsContext(ctx context.Context) error {
	for {
		attempt, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		switch try(attempt) {
		case nil:
			return nil
		default:
			time.Sleep(time.Second)
		}
	}
}

func ownDeadline() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for try(ctx) != nil {
		time.Sleep(time.Second)
	}
	return nil
}

func recursive(ctx context.Context) error {
	if try(ctx) == nil {
		return nil
	}
	time.Sleep(time.Second)
	return recursive(ctx)
}
