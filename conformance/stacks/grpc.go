package stacks

import (
	"context"

	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	health "google.golang.org/grpc/health/grpc_health_v1"
)

const (
	threeAttempts = `{"methodConfig": [{
		"name": [{"service": "grpc.health.v1.Health"}],
		"retryPolicy": {"maxAttempts": 3, "initialBackoff": "0.001s", "maxBackoff": "0.001s",
			"backoffMultiplier": 1, "retryableStatusCodes": ["UNAVAILABLE"]}}]}`
	nineAttempts = `{"methodConfig": [{
		"name": [{}],
		"retryPolicy": {"maxAttempts": 9, "initialBackoff": "0.001s", "maxBackoff": "0.004s",
			"backoffMultiplier": 2, "retryableStatusCodes": ["UNAVAILABLE"]}}]}`
)

func checkHealth(ctx context.Context, addr string, options ...grpc.DialOption) error {
	conn, err := grpc.NewClient(addr, append(options, grpc.WithTransportCredentials(insecure.NewCredentials()))...)
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = health.NewHealthClient(conn).Check(ctx, &health.HealthCheckRequest{})
	return err
}

// GRPCDefault has no retry policy.
func GRPCDefault(ctx context.Context, addr string) error {
	return checkHealth(ctx, addr)
}

// GRPCPolicy has a retry policy for the service.
func GRPCPolicy(ctx context.Context, addr string) error {
	return checkHealth(ctx, addr, grpc.WithDefaultServiceConfig(threeAttempts))
}

// GRPCPolicyCut asks for more attempts than grpc-go allows.
func GRPCPolicyCut(ctx context.Context, addr string) error {
	return checkHealth(ctx, addr, grpc.WithDefaultServiceConfig(nineAttempts))
}

// GRPCPolicyRaised lifts grpc-go's limit, but not as far as the policy asks.
func GRPCPolicyRaised(ctx context.Context, addr string) error {
	return checkHealth(ctx, addr, grpc.WithDefaultServiceConfig(nineAttempts), grpc.WithMaxCallAttempts(7))
}

// GRPCPolicyOff switches its policy off.
func GRPCPolicyOff(ctx context.Context, addr string) error {
	return checkHealth(ctx, addr, grpc.WithDefaultServiceConfig(threeAttempts), grpc.WithDisableRetry())
}

// GRPCInterceptorDefault installs the retry interceptor without a count.
func GRPCInterceptorDefault(ctx context.Context, addr string) error {
	return checkHealth(ctx, addr, grpc.WithUnaryInterceptor(retry.UnaryClientInterceptor()))
}

// GRPCInterceptor gives the retry interceptor a number of attempts.
func GRPCInterceptor(ctx context.Context, addr string) error {
	interceptor := retry.UnaryClientInterceptor(retry.WithMax(4), retry.WithBackoff(retry.BackoffLinear(pause)))
	return checkHealth(ctx, addr, grpc.WithUnaryInterceptor(interceptor))
}

// HelperOverGRPCInterceptorOverPolicy has three layers.
func HelperOverGRPCInterceptorOverPolicy(ctx context.Context, addr string) error {
	interceptor := retry.UnaryClientInterceptor(retry.WithMax(2), retry.WithBackoff(retry.BackoffLinear(pause)))
	return withRetries(ctx, 2, func() error {
		return checkHealth(ctx, addr, grpc.WithChainUnaryInterceptor(interceptor), grpc.WithDefaultServiceConfig(threeAttempts))
	})
}
