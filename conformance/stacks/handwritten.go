package stacks

import (
	"context"
	"net/http"
	"time"
)

// NoRetry sends through net/http alone.
func NoRetry(ctx context.Context, addr string) error {
	return getOrders(ctx, plainClient, addr)
}

// CountedLoop counts attempts from zero.
func CountedLoop(ctx context.Context, addr string) error {
	var err error
	for i := 0; i < 3; i++ {
		if err = getOrders(ctx, plainClient, addr); err == nil {
			return nil
		}
		time.Sleep(pause)
	}
	return err
}

// InclusiveLoop counts retries, so it makes one attempt more than its constant.
func InclusiveLoop(ctx context.Context, addr string) error {
	const maxRetries = 3
	var err error
	for retry := 0; retry <= maxRetries; retry++ {
		if err = getOrders(ctx, plainClient, addr); err == nil {
			break
		}
		time.Sleep(pause << retry)
	}
	return err
}

// RangeLoop ranges over an integer.
func RangeLoop(ctx context.Context, addr string) (err error) {
	for range 5 {
		if err = getOrders(ctx, plainClient, addr); err != nil {
			time.Sleep(pause)
			continue
		}
		return nil
	}
	return err
}

// ScheduleLoop ranges over its waits.
func ScheduleLoop(ctx context.Context, addr string) (err error) {
	for _, wait := range []time.Duration{0, pause, 2 * pause, 5 * pause} {
		time.Sleep(wait)
		if err = getOrders(ctx, plainClient, addr); err == nil {
			return nil
		}
	}
	return err
}

// CountdownLoop tests its counter after the attempt.
func CountdownLoop(ctx context.Context, addr string) error {
	retriesLeft := 2
	for {
		err := getOrders(ctx, plainClient, addr)
		if err == nil || retriesLeft == 0 {
			return err
		}
		retriesLeft--
		time.Sleep(pause)
	}
}

// SecondChance repeats the call without a loop.
func SecondChance(ctx context.Context, addr string) error {
	if err := getOrders(ctx, plainClient, addr); err == nil {
		return nil
	}
	time.Sleep(pause)
	return getOrders(ctx, plainClient, addr)
}

// Recursion retries by calling itself.
func Recursion(ctx context.Context, addr string) error {
	return getOrdersAgain(ctx, addr, 3)
}

func getOrdersAgain(ctx context.Context, addr string, retriesLeft int) error {
	err := getOrders(ctx, plainClient, addr)
	if err != nil && retriesLeft > 0 {
		time.Sleep(pause)
		return getOrdersAgain(ctx, addr, retriesLeft-1)
	}
	return err
}

// Helper passes its count to a helper.
func Helper(ctx context.Context, addr string) error {
	return withRetries(ctx, 6, func() error { return getOrders(ctx, plainClient, addr) })
}

// HelperOverLoop wraps a function that already retries.
func HelperOverLoop(ctx context.Context, addr string) error {
	return withRetries(ctx, 2, func() error { return CountedLoop(ctx, addr) })
}

// HelperOverTransport hides the inner layer in a RoundTripper, with its count in a field.
func HelperOverTransport(ctx context.Context, addr string) error {
	client := &http.Client{Transport: &retryTransport{next: http.DefaultTransport, attempts: 4}}
	return withRetries(ctx, 2, func() error { return getOrders(ctx, client, addr) })
}

type retryTransport struct {
	next     http.RoundTripper
	attempts int
}

func (t *retryTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		resp, err := t.next.RoundTrip(req)
		if attempt == t.attempts || err == nil && resp.StatusCode < http.StatusInternalServerError {
			return resp, err
		}
		if err == nil {
			resp.Body.Close()
		}
		time.Sleep(pause)
	}
}
