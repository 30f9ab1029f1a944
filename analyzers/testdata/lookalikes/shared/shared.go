// Package shared has helpers with one mistake each, however many callers they have.
package shared

import (
	"errors"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func untilDone(op func() error) error {
	for attempt := 0; ; attempt++ {
		if op() == nil { // want `^retrycap: `
			return nil
		}
		time.Sleep(pace.Delay(attempt))
	}
}

func Prices() error {
	return untilDone(func() error { return web.Load("https://shop.example/prices") })
}
func Stock() error { return untilDone(func() error { return web.Load("https://shop.example/stock") }) }

// Do has the caller's wait, with no jitter.
func Do(wait time.Duration, op func() error) error {
	return retry.Do(op, retry.Delay(wait), retry.DelayType(delay))
}

func delay(n uint, err error, config *retry.Config) time.Duration {
	if throttled, ok := errors.AsType[Status](err); ok && throttled.Wait > 0 {
		return throttled.Wait
	}
	return retry.FixedDelay(n, err, config)
}

// Status is a failed response.
type Status struct {
	Code int
	Wait time.Duration
}

func (s Status) Error() string { return http.StatusText(s.Code) }

// Check is where Retry-After would be read.
func Check(resp *http.Response, err error) error {
	if err == nil && resp.StatusCode == http.StatusTooManyRequests {
		return Status{Code: resp.StatusCode}
	}
	return err
}
