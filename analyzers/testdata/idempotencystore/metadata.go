package idempotencystore

import (
	"context"

	"github.com/redis/go-redis/v9"
	"google.golang.org/grpc/metadata"
)

func ClaimFromMetadata(ctx context.Context, store *redis.Client) (bool, error) {
	keys := metadata.ValueFromIncomingContext(ctx, "idempotency-key")
	return store.SetNX(ctx, "transfers:"+keys[0], 1, 0).Result() // want `^idempotencystore: .* no expiry`
}
