package retrystorm

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v85"

	"example.com/fixtures/internal/pace"
)

func listQueues(ctx context.Context, queues *sqs.Client) error {
	return pace.Retry(ctx, 5, func() error {
		_, err := queues.ListQueues(ctx, &sqs.ListQueuesInput{})
		return err
	})
}

func AWS(ctx context.Context) error {
	cfg, err := config.LoadDefaultConfig(ctx)
	if err != nil {
		return err
	}
	return listQueues(ctx, sqs.NewFromConfig(cfg)) // want `^retrystorm: .*5 x 3 = 15`
}

func AWSWithMoreAttempts(ctx context.Context) error {
	cfg, _ := config.LoadDefaultConfig(ctx, config.WithRetryMaxAttempts(10))
	return listQueues(ctx, sqs.NewFromConfig(cfg)) // want `^retrystorm: .*5 x 10 = 50`
}

func AWSNopRetryer(ctx context.Context) error {
	cfg, _ := config.LoadDefaultConfig(ctx, config.WithRetryer(func() aws.Retryer { return aws.NopRetryer{} }))
	return listQueues(ctx, sqs.NewFromConfig(cfg))
}

func AWSOneAttempt(ctx context.Context) error {
	cfg, _ := config.LoadDefaultConfig(ctx)
	return listQueues(ctx, sqs.NewFromConfig(cfg, func(o *sqs.Options) { o.RetryMaxAttempts = 1 }))
}

func AWSOneAttemptInConfig(ctx context.Context) error {
	cfg, _ := config.LoadDefaultConfig(ctx)
	cfg.RetryMaxAttempts = 1
	return listQueues(ctx, sqs.NewFromConfig(cfg))
}

func AWSConfigFromOutside(ctx context.Context, cfg aws.Config) error {
	return listQueues(ctx, sqs.NewFromConfig(cfg))
}

func customer(ctx context.Context, payments *stripe.Client) error {
	return pace.Retry(ctx, 5, func() error {
		_, err := payments.V1Customers.Retrieve(ctx, "cus_7", nil)
		return err
	})
}

func Stripe(ctx context.Context, secret string) error {
	return customer(ctx, stripe.NewClient(secret)) // want `^retrystorm: .*5 x 3 = 15`
}

func StripeSwitchedOff(ctx context.Context, secret string) error {
	backends := stripe.NewBackendsWithConfig(&stripe.BackendConfig{MaxNetworkRetries: stripe.Int64(0)})
	return customer(ctx, stripe.NewClient(secret, stripe.WithBackends(backends)))
}

func Redis(ctx context.Context, addr string) error {
	cache := redis.NewClient(&redis.Options{Addr: addr})
	return pace.Retry(ctx, 5, func() error { return cache.Get(ctx, "levels").Err() }) // want `^retrystorm: .*5 x 4 = 20`
}

func RedisSwitchedOff(ctx context.Context, addr string) error {
	cache := redis.NewClient(&redis.Options{Addr: addr, MaxRetries: -1})
	return pace.Retry(ctx, 5, func() error { return cache.Get(ctx, "levels").Err() })
}

func RedisSwitchedOffAfterParsing(ctx context.Context, address string) error {
	options, err := redis.ParseURL(address)
	if err != nil {
		return err
	}
	options.MaxRetries = -1
	cache := redis.NewClient(options)
	return pace.Retry(ctx, 5, func() error { return cache.Get(ctx, "levels").Err() })
}
