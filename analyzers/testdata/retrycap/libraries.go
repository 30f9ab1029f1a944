package retrycap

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
	"github.com/googleapis/gax-go/v2"
	dskit "github.com/grafana/dskit/backoff"
	jpillora "github.com/jpillora/backoff"
	sethvargo "github.com/sethvargo/go-retry"

	"example.com/fixtures/internal/web"
)

func load() error { return web.Load(stock) }

func Cenkalti4NoElapsedTime() error {
	policy := backoff4.NewExponentialBackOff()
	policy.MaxElapsedTime = 0
	return backoff4.Retry(load, policy) // want `^retrycap: `
}

func Cenkalti4Default() error { return backoff4.Retry(load, backoff4.NewExponentialBackOff()) }

func Cenkalti4Counted() error {
	return backoff4.Retry(load, backoff4.WithMaxRetries(backoff4.NewExponentialBackOff(backoff4.WithMaxElapsedTime(0)), 4))
}

func loadLevel() (int, error) { return 0, load() }

func Cenkalti5ZeroTries() (int, error) {
	return backoff5.Retry(context.Background(), loadLevel, backoff5.WithMaxTries(0), backoff5.WithMaxElapsedTime(0)) // want `^retrycap: `
}

func Cenkalti5Default() (int, error) { return backoff5.Retry(context.Background(), loadLevel) }

func AvastZeroAttempts() error {
	return avast.Do(load, avast.Attempts(0), avast.MaxDelay(time.Minute)) // want `^retrycap: `
}

func AvastDefault() error { return avast.Do(load) }

func Avast5UntilSucceeded() error {
	return avast5.New(avast5.UntilSucceeded(), avast5.MaxDelay(time.Minute)).Do(load) // want `^retrycap: `
}

func Avast5Default() error { return avast5.New().Do(load) }

func marked(ctx context.Context) error { return sethvargo.RetryableError(web.Get(ctx, stock)) }

func cappedWaits() sethvargo.Backoff {
	return sethvargo.WithJitterPercent(20, sethvargo.WithCappedDuration(time.Minute, sethvargo.NewExponential(time.Second)))
}

func SethvargoCeilingIsNoBound() error {
	return sethvargo.Do(context.Background(), cappedWaits(), marked) // want `^retrycap: `
}

func SethvargoCounted() error {
	return sethvargo.Do(context.Background(), sethvargo.WithMaxRetries(3, cappedWaits()), marked)
}

func SethvargoUnmarked() error {
	return sethvargo.Do(context.Background(), cappedWaits(), func(context.Context) error { return load() })
}

func FailsafeUnlimited() error {
	policy := retrypolicy.NewBuilder[any]().WithMaxRetries(-1).WithRandomDelay(time.Second, time.Minute).Build()
	return failsafe.With(policy).Run(load) // want `^retrycap: `
}

func FailsafeDefault() error {
	return failsafe.With(retrypolicy.NewBuilder[any]().WithRandomDelay(time.Second, time.Minute).Build()).Run(load)
}

func EapacheInfinite() error {
	r := retrier.New(retrier.ExponentialBackoff(3, time.Second), nil).WithInfiniteRetry()
	r.SetJitter(0.5)
	return r.Run(load) // want `^retrycap: `
}

func Jpillora() {
	waits := &jpillora.Backoff{Max: time.Minute, Jitter: true}
	for load() != nil { // want `^retrycap: `
		time.Sleep(waits.Duration())
	}
}

func Gax() error {
	always := gax.WithRetry(func() gax.Retryer { return gax.OnErrorFunc(gax.Backoff{}, func(error) bool { return true }) })
	return gax.Invoke(context.Background(), func(context.Context, gax.CallSettings) error { return load() }, always) // want `^retrycap: `
}

func GaxWithoutRetry() error {
	return gax.Invoke(context.Background(), func(context.Context, gax.CallSettings) error { return load() })
}

func DskitZeroRetries() error {
	b := dskit.New(context.Background(), dskit.Config{MinBackoff: time.Second, MaxBackoff: time.Minute})
	for b.Ongoing() && load() != nil { // want `^retrycap: `
		b.Wait()
	}
	return b.Err()
}

func DskitCounted() error {
	b := dskit.New(context.Background(), dskit.Config{MinBackoff: time.Second, MaxBackoff: time.Minute, MaxRetries: 5})
	for b.Ongoing() && load() != nil {
		b.Wait()
	}
	return b.Err()
}
