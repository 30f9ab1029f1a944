package retryjitter

import (
	"context"
	"time"

	avast "github.com/avast/retry-go/v4"
	avast5 "github.com/avast/retry-go/v5"
	backoff4 "github.com/cenkalti/backoff/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
	"github.com/eapache/go-resiliency/retrier"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/go-resty/resty/v2"
	"github.com/googleapis/gax-go/v2"
	dskit "github.com/grafana/dskit/backoff"
	grpcretry "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"github.com/hashicorp/go-retryablehttp"
	jpillora "github.com/jpillora/backoff"
	sethvargo "github.com/sethvargo/go-retry"
	"google.golang.org/grpc"
	"k8s.io/apimachinery/pkg/util/wait"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/web"
)

func Cenkalti4Constant() error {
	return backoff4.Retry(load, backoff4.WithMaxRetries(backoff4.NewConstantBackOff(time.Second), 5)) // want `^retryjitter: `
}

func Cenkalti4FactorZero() error {
	return backoff4.Retry(load, backoff4.NewExponentialBackOff(backoff4.WithRandomizationFactor(0))) // want `^retryjitter: `
}

func Cenkalti5Constant(ctx context.Context) (int, error) {
	op := func() (int, error) { return 0, web.Get(ctx, stock) }
	return backoff5.Retry(ctx, op, backoff5.WithBackOff(backoff5.NewConstantBackOff(time.Second))) // want `^retryjitter: `
}

func AvastBackOffDelay() error {
	return avast.Do(load, avast.DelayType(avast.BackOffDelay), avast.MaxJitter(time.Second)) // want `^retryjitter: `
}

func Avast5FixedDelay() error {
	return avast5.New(avast5.DelayType(avast5.FixedDelay)).Do(load) // want `^retryjitter: `
}

func AvastBaseDelay() error { return avast.Do(load, avast.Delay(time.Second)) }

func AvastCombined() error {
	return avast.Do(load, avast.DelayType(avast.CombineDelay(avast.FixedDelay, avast.RandomDelay)))
}

func Sethvargo() error {
	waits := sethvargo.WithMaxRetries(5, sethvargo.NewFibonacci(time.Second))
	return sethvargo.Do(context.Background(), waits, func(context.Context) error { return sethvargo.RetryableError(load()) }) // want `^retryjitter: `
}

func Failsafe() error {
	return failsafe.With(retrypolicy.NewBuilder[any]().WithBackoff(time.Second, time.Minute).Build()).Run(load) // want `^retryjitter: `
}

func FailsafeJittered() error {
	return failsafe.With(retrypolicy.NewBuilder[any]().WithDelay(time.Second).WithJitterFactor(0.5).Build()).Run(load)
}

func loaded() (bool, error) { return load() == nil, nil }

func Kubernetes() error {
	return wait.ExponentialBackoff(wait.Backoff{Duration: time.Second, Factor: 2, Steps: 5}, loaded) // want `^retryjitter: `
}

func KubernetesJittered() error {
	return wait.ExponentialBackoff(wait.Backoff{Duration: time.Second, Factor: 2, Steps: 5, Jitter: 0.5}, loaded)
}

func Jpillora() {
	for waits := (&jpillora.Backoff{}); waits.Attempt() < 5 && load() != nil; {
		time.Sleep(waits.Duration()) // want `^retryjitter: `
	}
}

func Eapache() error {
	return retrier.New(retrier.ConstantBackoff(3, time.Second), nil).Run(load) // want `^retryjitter: `
}

func EapacheJittered() error {
	r := retrier.New(retrier.ConstantBackoff(3, time.Second), nil)
	r.SetJitter(0.25)
	return r.Run(load)
}

func GaxPause(ctx context.Context) {
	var waits gax.Backoff
	for attempt := 0; attempt < 5 && web.Get(ctx, stock) != nil; attempt++ {
		if gax.Sleep(ctx, waits.Pause()) != nil {
			return
		}
	}
}

func DskitWithoutWindow(ctx context.Context) {
	for b := dskit.New(ctx, dskit.Config{MinBackoff: time.Second, MaxRetries: 5}); b.Ongoing() && web.Get(ctx, stock) != nil; {
		b.Wait() // want `^retryjitter: `
	}
}

func Retryable(ctx context.Context) error {
	return web.Via(ctx, retryablehttp.NewClient().StandardClient(), stock) // want `^retryjitter: `
}

func RetryableJittered(ctx context.Context) error {
	client := retryablehttp.NewClient()
	client.Backoff = retryablehttp.RateLimitLinearJitterBackoff
	return web.Via(ctx, client.StandardClient(), stock)
}

func Resty(ctx context.Context) (*resty.Response, error) {
	return resty.New().SetRetryCount(3).R().SetContext(ctx).Get(stock)
}

func InterceptorLinear(ctx context.Context, addr string) (*ledgerpb.Reply, error) {
	retries := grpcretry.UnaryClientInterceptor(grpcretry.WithMax(3), grpcretry.WithBackoff(grpcretry.BackoffLinear(time.Second)))
	conn, err := grpc.NewClient(addr, grpc.WithUnaryInterceptor(retries))
	if err != nil {
		return nil, err
	}
	return ledgerpb.NewLedgerClient(conn).Balance(ctx, &ledgerpb.BalanceRequest{}) // want `^retryjitter: `
}
