package stacks

import (
	"context"

	avast "github.com/avast/retry-go/v4"
	backoff4 "github.com/cenkalti/backoff/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	sethvargo "github.com/sethvargo/go-retry"
	"k8s.io/apimachinery/pkg/util/wait"
)

// CenkaltiV4 sets a number of retries.
func CenkaltiV4(ctx context.Context, addr string) error {
	policy := backoff4.WithMaxRetries(backoff4.NewExponentialBackOff(backoff4.WithInitialInterval(pause)), 3)
	return backoff4.Retry(func() error { return getOrders(ctx, plainClient, addr) }, backoff4.WithContext(policy, ctx))
}

// CenkaltiV4Off sets no retries.
func CenkaltiV4Off(ctx context.Context, addr string) error {
	policy := backoff4.WithMaxRetries(backoff4.NewConstantBackOff(pause), 0)
	return backoff4.Retry(func() error { return getOrders(ctx, plainClient, addr) }, policy)
}

// CenkaltiV5 sets a number of attempts.
func CenkaltiV5(ctx context.Context, addr string) error {
	_, err := backoff5.Retry(ctx, func() (struct{}, error) {
		return struct{}{}, getOrders(ctx, plainClient, addr)
	}, backoff5.WithBackOff(backoff5.NewConstantBackOff(pause)), backoff5.WithMaxTries(3))
	return err
}

// AvastDefault keeps the library's count.
func AvastDefault(ctx context.Context, addr string) error {
	return avast.Do(func() error { return getOrders(ctx, plainClient, addr) }, avast.Context(ctx), avast.MaxDelay(pause))
}

// Avast sets a number of attempts.
func Avast(ctx context.Context, addr string) error {
	return avast.Do(func() error { return getOrders(ctx, plainClient, addr) },
		avast.Context(ctx), avast.Attempts(4), avast.Delay(pause), avast.DelayType(avast.FixedDelay))
}

// Sethvargo marks its errors as retryable.
func Sethvargo(ctx context.Context, addr string) error {
	return sethvargo.Do(ctx, sethvargo.WithMaxRetries(4, sethvargo.NewFibonacci(pause)), func(ctx context.Context) error {
		if err := getOrders(ctx, plainClient, addr); err != nil {
			return sethvargo.RetryableError(err)
		}
		return nil
	})
}

// SethvargoUnmarked returns plain errors, which that library does not retry.
func SethvargoUnmarked(ctx context.Context, addr string) error {
	return sethvargo.Do(ctx, sethvargo.WithMaxRetries(4, sethvargo.NewConstant(pause)), func(ctx context.Context) error {
		return getOrders(ctx, plainClient, addr)
	})
}

// FailsafeDefault keeps the library's count.
func FailsafeDefault(ctx context.Context, addr string) error {
	return failsafe.With(retrypolicy.NewWithDefaults[any]()).WithContext(ctx).Run(func() error {
		return getOrders(ctx, plainClient, addr)
	})
}

// Failsafe sets a number of retries.
func Failsafe(ctx context.Context, addr string) error {
	policy := retrypolicy.NewBuilder[any]().WithMaxRetries(5).WithDelay(pause).Build()
	return failsafe.With(policy).WithContext(ctx).Run(func() error { return getOrders(ctx, plainClient, addr) })
}

// KubernetesWait sets a number of steps.
func KubernetesWait(ctx context.Context, addr string) error {
	steps := wait.Backoff{Steps: 4, Duration: pause, Factor: 2, Jitter: 0.1}
	return wait.ExponentialBackoffWithContext(ctx, steps, func(ctx context.Context) (bool, error) {
		return getOrders(ctx, plainClient, addr) == nil, nil
	})
}

// AvastOverCenkalti nests two libraries.
func AvastOverCenkalti(ctx context.Context, addr string) error {
	return avast.Do(func() error { return CenkaltiV4(ctx, addr) }, avast.Context(ctx), avast.Attempts(3), avast.MaxDelay(pause))
}
