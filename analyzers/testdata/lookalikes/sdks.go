package lookalikes

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v85"
	accounts "github.com/stripe/stripe-go/v85/account"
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

// This call has no parameters that could carry one.
func Account(context.Context) (*stripe.Account, error) { return accounts.Get() }

// A lost WATCH is a compare-and-swap.
func Bump(rdb *redis.Client, change func(*redis.Tx) error) (err error) {
	for range 5 {
		if err = rdb.Watch(context.Background(), change, "visits"); !errors.Is(err, redis.TxFailedErr) {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}
