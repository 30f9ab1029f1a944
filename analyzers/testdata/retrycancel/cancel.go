package retrycancel

import (
	"context"
	"math/rand/v2"
	"net/http"
	"time"

	avast "github.com/avast/retry-go/v4"
	avast5 "github.com/avast/retry-go/v5"
	backoff4 "github.com/cenkalti/backoff/v4"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"k8s.io/apimachinery/pkg/util/wait"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const stock = "https://stock.example.com/levels"

func Sleeps(ctx context.Context) {
	for attempt := 0; attempt < 5 && web.Get(ctx, stock) != nil; attempt++ {
		time.Sleep(pace.Delay(attempt)) // want `^retrycancel: .*keeps sleeping`
	}
}

func ChecksBeforeLongSleep(ctx context.Context) {
	for attempt := 0; attempt < 5 && web.Get(ctx, stock) != nil && ctx.Err() == nil; attempt++ {
		<-time.After(time.Second + rand.N(time.Second)) // want `^retrycancel: .*keeps sleeping`
	}
}

func InHandler(w http.ResponseWriter, r *http.Request) {
	for attempt := 0; attempt < 5 && web.Get(r.Context(), stock) != nil; attempt++ {
		time.Sleep(pace.Delay(attempt)) // want `^retrycancel: `
	}
}

func getter(ctx context.Context) func() error { return func() error { return web.Get(ctx, stock) } }

func Cenkalti(ctx context.Context) error {
	return backoff4.Retry(getter(ctx), backoff4.NewExponentialBackOff()) // want `^retrycancel: .*pass the context`
}

func CenkaltiWithContext(ctx context.Context) error {
	return backoff4.Retry(getter(ctx), backoff4.WithMaxRetries(backoff4.WithContext(backoff4.NewExponentialBackOff(), ctx), 5))
}

func Avast(ctx context.Context) error {
	return avast.Do(getter(ctx)) // want `^retrycancel: .*pass the context`
}

func AvastWithContext(ctx context.Context) error { return avast.Do(getter(ctx), avast.Context(ctx)) }

func Avast5WithContext(ctx context.Context) error {
	return avast5.New(avast5.Context(ctx)).Do(getter(ctx))
}

var patient = retrypolicy.NewBuilder[any]().WithRandomDelay(time.Second, time.Minute).Build()

func Failsafe(ctx context.Context) error {
	return failsafe.With(patient).Run(getter(ctx)) // want `^retrycancel: .*pass the context`
}

func FailsafeWithContext(ctx context.Context) error {
	return failsafe.With(patient).WithContext(ctx).Run(getter(ctx))
}

var steps = wait.Backoff{Duration: time.Second, Factor: 2, Steps: 5, Jitter: 0.5}

func Kubernetes(ctx context.Context) error {
	return wait.ExponentialBackoff(steps, func() (bool, error) { return web.Get(ctx, stock) == nil, nil }) // want `^retrycancel: `
}

func KubernetesWithContext(ctx context.Context) error {
	return wait.ExponentialBackoffWithContext(ctx, steps, func(ctx context.Context) (bool, error) { return web.Get(ctx, stock) == nil, nil })
}

func NoContextAtHand() {
	for attempt := 0; attempt < 5 && web.Load(stock) != nil; attempt++ {
		time.Sleep(pace.Delay(attempt))
	}
}

func ReleaseLease(ctx context.Context, lease string) {
	ctx = context.WithoutCancel(ctx)
	for attempt := 0; attempt < 5 && web.Send(ctx, http.MethodDelete, lease, nil, nil) != nil; attempt++ {
		time.Sleep(pace.Delay(attempt))
	}
}

func ShortSleep(ctx context.Context) {
	for attempt := 0; attempt < 5 && ctx.Err() == nil && web.Get(ctx, stock) != nil; attempt++ {
		time.Sleep(rand.N(100 * time.Millisecond))
	}
}
