package retrystorm

import (
	"context"

	"github.com/avast/retry-go/v4"
	"github.com/redis/go-redis/v9"
)

func LibraryAroundClient(ctx context.Context) error {
	cache := redis.NewClient(&redis.Options{})
	return retry.Do(func() error {
		return cache.Incr(ctx, "visits").Err() // want `^retrystorm: .* 3 x 4 = 12 requests`
	}, retry.Context(ctx), retry.Attempts(3))
}
