package lookalikes

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

var (
	errRejected = errors.New("rejected")
	byStatus    = map[int]error{400: errRejected, 401: errRejected, 403: errRejected, 404: errRejected, 422: errRejected}
)

func getByTable(url string) error {
	resp, err := web.Client.Get(url)
	if err != nil || resp.StatusCode == http.StatusOK {
		return err
	}
	if err, ok := byStatus[resp.StatusCode]; ok {
		return err
	}
	return errors.New(resp.Status)
}

func StopsOnSentinelFromTable(url string) error {
	for attempt := 0; ; attempt++ {
		if err := getByTable(url); err == nil || errors.Is(err, errRejected) || attempt == 3 {
			return err
		}
		time.Sleep(pace.Delay(attempt))
	}
}

func CopiesKeyHeader(ctx context.Context, key string) error {
	shared := http.Header{"Idempotency-Key": {key}}
	return pace.Retry(ctx, 3, func() error {
		req, _ := http.NewRequestWithContext(ctx, http.MethodPost, "https://bank.example/payments", http.NoBody)
		maps.Copy(req.Header, shared)
		return web.Do(web.Client, req)
	})
}

func CopiesOtherHeader(ctx context.Context) error {
	shared := http.Header{"Accept": {"text/plain"}}
	return pace.Retry(ctx, 3, func() error {
		req, _ := http.NewRequestWithContext(ctx, http.MethodPost, "https://bank.example/payments", http.NoBody)
		maps.Copy(req.Header, shared)
		return web.Do(web.Client, req) // want `^idempotencykey: `
	})
}

func KeepsMargin(ctx context.Context, url string) error {
	for attempt := 0; ; attempt++ {
		err := web.Get(ctx, url)
		if end, ok := ctx.Deadline(); err == nil || attempt == 3 || ok && time.Until(end) < 500*time.Millisecond {
			return err
		}
		if err := pace.For(ctx, time.Second+pace.Delay(attempt)); err != nil {
			return err
		}
	}
}

func TimerBoundsAttempt(ctx context.Context, url string) error {
	ctx, stop := context.WithTimeout(ctx, 30*time.Second)
	defer stop()
	return pace.Retry(ctx, 3, func() error {
		ctx, cancel := context.WithCancelCause(ctx)
		defer time.AfterFunc(20*time.Second, func() { cancel(context.DeadlineExceeded) }).Stop()
		err := web.Get(ctx, url)
		defer time.AfterFunc(20*time.Second, func() { cancel(context.DeadlineExceeded) }).Stop()
		return err
	})
}

func InclusiveBound() { time.Sleep(rand.N(time.Hour + 1)) }

func ShiftsBareCount(attempt uint) {
	base := time.Duration(500) // want `^timeoutunit: `
	time.Sleep(base << attempt)
}

func BeatsWhileWorking(ctx context.Context, work func(context.Context) error) error {
	beating, stop := context.WithCancel(context.Background())
	var beats sync.WaitGroup
	beats.Go(func() { _ = web.Get(beating, "https://jobs.example/beat") })
	err := work(ctx)
	stop()
	beats.Wait()
	return err
}

var retriedClasses = map[int]bool{5: true}

func ByClassOfStatus(url string, seen map[int]int) error {
	for attempt := 0; ; attempt++ {
		resp, err := web.Client.Get(url)
		if err != nil || !retriedClasses[resp.StatusCode/100] || attempt == 3 {
			return err
		}
		seen[resp.StatusCode]++
		time.Sleep(pace.Delay(attempt))
	}
}

func GoesOnUncancelled(ctx context.Context, url string) (err error) {
	ctx = context.WithoutCancel(ctx)
	for attempt := range 5 {
		if err = web.Get(ctx, url); err == nil {
			break
		}
		time.Sleep(pace.Delay(attempt))
	}
	return err
}
