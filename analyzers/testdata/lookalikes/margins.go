package lookalikes

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func untilReset(resp *http.Response) time.Duration {
	at, _ := time.Parse(time.RFC3339, resp.Header.Get("X-RateLimit-Reset"))
	if left := at.Sub(time.Now()); left > time.Second {
		return left
	}
	return time.Second
}

func WaitsForReset(url string) error {
	for attempt := range 5 {
		resp, err := web.Client.Get(url)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return err
		}
		if untilReset(resp) > time.Hour {
			break
		}
		time.Sleep(untilReset(resp) + 2*time.Second + pace.Delay(attempt))
	}
	return errors.New("throttled")
}

func TakesTurn(ctx context.Context, locks *redis.Client) error {
	for range 20 {
		if won, _ := locks.SetNX(ctx, "turn", 1, time.Minute).Result(); won || pace.For(ctx, time.Second) != nil {
			return ctx.Err()
		}
		if locks.TTL(ctx, "turn").Err() == nil {
			break
		}
	}
	return errors.New("busy")
}
