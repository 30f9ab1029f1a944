package retrybackoff

import (
	"context"
	"database/sql"
	"math"
	"math/rand/v2"
	"net/http"
	"time"

	backoff4 "github.com/cenkalti/backoff/v4"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	dskit "github.com/grafana/dskit/backoff"
	"golang.org/x/time/rate"
	"google.golang.org/grpc"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const stock = "https://stock.example.com/levels"

func load() error { return web.Load(stock) }

func AtOnce() (err error) {
	for range 5 {
		if err = load(); err == nil { // want `^retrybackoff: .*at once`
			break
		}
	}
	return err
}

func ContinueSkipsSleep() {
	for attempt := range 5 {
		resp, err := web.Client.Get(stock) // want `^retrybackoff: .*at once`
		if err != nil {
			continue
		}
		if resp.Body.Close(); resp.StatusCode < 500 {
			return
		}
		time.Sleep(pace.Delay(attempt))
	}
}

func TimerNeverRead() {
	for attempt := 0; attempt < 5 && load() != nil; attempt++ { // want `^retrybackoff: .*at once`
		time.After(pace.Delay(attempt))
	}
}

func Transaction(ctx context.Context, db *sql.DB) (err error) {
	for range 10 {
		if _, err = db.ExecContext(ctx, "UPDATE stock SET level = level - 1"); err == nil { // want `^retrybackoff: .*at once`
			break
		}
	}
	return err
}

func NoCeiling() {
	delay := time.Second
	for attempt := 0; attempt < 50 && load() != nil; attempt++ {
		time.Sleep(delay + rand.N(time.Second)) // want `^retrybackoff: .*no ceiling`
		delay *= 2
	}
}

func ClampedTooLate() {
	for attempt := 0; attempt < 100 && load() != nil; attempt++ {
		time.Sleep(min(time.Second<<attempt, time.Minute) + rand.N(time.Second)) // want `^retrybackoff: .*overflows`
	}
}

func Xor() {
	for attempt := 0; attempt < 5 && load() != nil; attempt++ {
		time.Sleep(time.Duration(2^attempt)*time.Second + rand.N(time.Second)) // want `^retrybackoff: .*XOR`
	}
}

func StopAsDelay() {
	waits := backoff4.NewExponentialBackOff()
	for attempt := 0; attempt < 1000 && load() != nil; attempt++ {
		time.Sleep(waits.NextBackOff()) // want `^retrybackoff: .*backoff.Stop`
	}
}

func StopHeeded() {
	for waits := backoff4.NewExponentialBackOff(); load() != nil; {
		next := waits.NextBackOff()
		if next == backoff4.Stop {
			return
		}
		time.Sleep(next)
	}
}

func CenkaltiZero() error {
	return backoff4.Retry(load, backoff4.WithMaxRetries(&backoff4.ZeroBackOff{}, 5)) // want `^retrybackoff: .*at once`
}

func FailsafeDefault() error {
	return failsafe.With(retrypolicy.NewWithDefaults[any]()).Run(load) // want `^retrybackoff: .*at once`
}

func DskitZeroConfig(ctx context.Context) {
	for b := dskit.New(ctx, dskit.Config{MaxRetries: 5}); b.Ongoing() && web.Get(ctx, stock) != nil; { // want `^retrybackoff: .*at once`
		b.Wait()
	}
}

func FewDoublings() {
	for attempt := 0; attempt < 5 && load() != nil; attempt++ {
		time.Sleep(rand.N(time.Second << attempt))
	}
}

func ClampedEachTime() {
	delay := time.Second
	for attempt := 0; attempt < 100 && load() != nil; attempt++ {
		time.Sleep(rand.N(delay))
		if delay *= 2; delay > time.Minute {
			delay = time.Minute
		}
	}
}

func ClampedAsFloat() {
	for attempt := 0; attempt < 100 && load() != nil; attempt++ {
		time.Sleep(time.Duration(rand.Float64() * math.Min(60, math.Pow(2, float64(attempt))) * float64(time.Second)))
	}
}

func AfterTokenRefresh(ctx context.Context, token func(renew bool) string) (*http.Response, error) {
	for renewed := false; ; renewed = true {
		req, _ := http.NewRequestWithContext(ctx, http.MethodGet, stock, nil)
		req.Header.Set("Authorization", token(renewed))
		resp, err := web.Client.Do(req)
		if err != nil || resp.StatusCode != http.StatusUnauthorized || renewed {
			return resp, err
		}
		resp.Body.Close()
	}
}

func BlocksWhenItFails(ctx context.Context, addr string) (conn *grpc.ClientConn, err error) {
	for range 5 {
		attempt, cancel := context.WithTimeout(ctx, 5*time.Second)
		conn, err = grpc.DialContext(attempt, addr, grpc.WithBlock())
		if cancel(); err == nil || ctx.Err() != nil {
			break
		}
	}
	return conn, err
}

func RateLimited(ctx context.Context, limiter *rate.Limiter) {
	for range 5 {
		if limiter.Wait(ctx) != nil || web.Get(ctx, stock) == nil {
			return
		}
	}
}
