package lookalikes

import (
	"context"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/customer"
)

// The command is only queued here, and sent under the context of Exec.
func Queued(ctx context.Context, pipe redis.Pipeliner) error {
	pipe.Incr(context.Background(), "visits")
	_, err := pipe.Exec(ctx)
	return err
}

// The parameters carry the context.
func Customer(ctx context.Context, id string) (*stripe.Customer, error) {
	params := &stripe.CustomerParams{}
	params.Context = ctx
	return customer.Get(id, params)
}
