package stacks

import (
	"context"
	"net/http"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v85"
)

// awsConfig never consults the environment: its credentials are made up and its endpoint is addr.
func awsConfig(addr string) aws.Config {
	return aws.Config{
		Region:       "us-east-1",
		BaseEndpoint: aws.String("http://" + addr),
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "test", SecretAccessKey: "test"}, nil
		}),
	}
}

func sendMessage(ctx context.Context, client *sqs.Client) error {
	_, err := client.SendMessage(ctx, &sqs.SendMessageInput{QueueUrl: aws.String("orders"), MessageBody: aws.String("{}")})
	return err
}

// AWSDefault keeps the SDK's retryer.
func AWSDefault(ctx context.Context, addr string) error {
	return sendMessage(ctx, sqs.NewFromConfig(awsConfig(addr)))
}

// AWSMaxAttempts sets a number of attempts in the config.
func AWSMaxAttempts(ctx context.Context, addr string) error {
	config := awsConfig(addr)
	config.RetryMaxAttempts = 2
	return sendMessage(ctx, sqs.NewFromConfig(config))
}

// HelperOverAWSRetryer wraps a client that has a retryer of its own.
func HelperOverAWSRetryer(ctx context.Context, addr string) error {
	client := sqs.NewFromConfig(awsConfig(addr), func(o *sqs.Options) {
		o.Retryer = retry.NewStandard(func(o *retry.StandardOptions) {
			o.MaxAttempts = 5
			o.MaxBackoff = pause
		})
	})
	return withRetries(ctx, 2, func() error { return sendMessage(ctx, client) })
}

// HelperOverAWSOff leaves retrying to the outer layer.
func HelperOverAWSOff(ctx context.Context, addr string) error {
	client := sqs.NewFromConfig(awsConfig(addr), func(o *sqs.Options) { o.Retryer = aws.NopRetryer{} })
	return withRetries(ctx, 4, func() error { return sendMessage(ctx, client) })
}

// AWSAddedMaxAttempts wraps a retryer in a limit.
func AWSAddedMaxAttempts(ctx context.Context, addr string) error {
	return sendMessage(ctx, sqs.NewFromConfig(awsConfig(addr), func(o *sqs.Options) {
		o.Retryer = retry.AddWithMaxAttempts(retry.AddWithMaxBackoffDelay(retry.NewStandard(), pause), 4)
	}))
}

// DynamoDBDefault keeps the count of a service that has its own.
func DynamoDBDefault(ctx context.Context, addr string) error {
	_, err := dynamodb.NewFromConfig(awsConfig(addr)).ListTables(ctx, &dynamodb.ListTablesInput{})
	return err
}

func createPayout(ctx context.Context, config *stripe.BackendConfig) error {
	client := stripe.NewClient("test", stripe.WithBackends(stripe.NewBackendsWithConfig(config)))
	_, err := client.V1Payouts.Create(ctx, &stripe.PayoutCreateParams{Amount: stripe.Int64(100)})
	return err
}

// StripeDefault keeps the SDK's count.
func StripeDefault(ctx context.Context, addr string) error {
	return createPayout(ctx, &stripe.BackendConfig{URL: stripe.String("http://" + addr)})
}

// HelperOverStripeOff leaves retrying to the outer layer.
func HelperOverStripeOff(ctx context.Context, addr string) error {
	return withRetries(ctx, 2, func() error {
		return createPayout(ctx, &stripe.BackendConfig{URL: stripe.String("http://" + addr), MaxNetworkRetries: stripe.Int64(0)})
	})
}

func azureGetOrders(ctx context.Context, options policy.RetryOptions, addr string) error {
	pipeline := runtime.NewPipeline("orders", "v1.0.0", runtime.PipelineOptions{}, &policy.ClientOptions{Retry: options})
	req, err := runtime.NewRequest(ctx, http.MethodGet, ordersURL(addr))
	if err != nil {
		return err
	}
	resp, err := pipeline.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if !runtime.HasStatusCode(resp, http.StatusOK) {
		return runtime.NewResponseError(resp)
	}
	return nil
}

// AzureZero sets no retries, which that SDK reads as its default.
func AzureZero(ctx context.Context, addr string) error {
	return azureGetOrders(ctx, policy.RetryOptions{MaxRetries: 0, RetryDelay: pause}, addr)
}

// AzureMaxRetries sets a number of retries.
func AzureMaxRetries(ctx context.Context, addr string) error {
	return azureGetOrders(ctx, policy.RetryOptions{MaxRetries: 1, RetryDelay: pause}, addr)
}

// AzureOff switches retries off.
func AzureOff(ctx context.Context, addr string) error {
	return azureGetOrders(ctx, policy.RetryOptions{MaxRetries: -1}, addr)
}

// RedisDefault keeps the client's count.
func RedisDefault(ctx context.Context, addr string) error {
	client := redis.NewClient(&redis.Options{Addr: addr})
	defer client.Close()
	return client.Incr(ctx, "orders").Err()
}

// RedisOff switches retries off.
func RedisOff(ctx context.Context, addr string) error {
	client := redis.NewClient(&redis.Options{Addr: addr, MaxRetries: -1})
	defer client.Close()
	return client.Incr(ctx, "orders").Err()
}

// HelperOverRedis wraps a client with a number of retries.
func HelperOverRedis(ctx context.Context, addr string) error {
	client := redis.NewClient(&redis.Options{Addr: addr, MaxRetries: 2, MinRetryBackoff: pause, MaxRetryBackoff: pause})
	defer client.Close()
	return withRetries(ctx, 3, func() error { return client.Incr(ctx, "orders").Err() })
}
