package lookalikes

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/avast/retry-go/v4"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const levels = "https://shop.example/levels"

// Once the last wait has reached the ceiling, the shift is no longer made.
func nextWait(last time.Duration, failures int) time.Duration {
	if last >= time.Minute {
		return time.Minute
	}
	return min((time.Second+rand.N(time.Second))*(1<<failures), time.Minute)
}

func GuardedShift(ctx context.Context) error {
	var wait time.Duration
	for failures := 0; web.Get(ctx, levels) != nil; failures++ {
		wait = nextWait(wait, failures)
		if err := pace.For(ctx, wait); err != nil {
			return err
		}
	}
	return nil
}

// The last attempt skips the wait, and with it the clamp.
func LateClamp(ctx context.Context) (err error) {
	wait := time.Second
	for attempt := 1; attempt <= 40; attempt++ {
		if err = web.Get(ctx, levels); err == nil {
			break
		}
		if attempt < 40 {
			if err := pace.For(ctx, wait); err != nil { // want `^retryjitter: `
				return err
			}
			wait = min(wait*2, time.Minute)
		}
	}
	return err
}

type versioned struct{ oldOrders, oldStock atomic.Bool }

// Each flag allows one fallback.
func (v *versioned) Get(path string) (*http.Response, error) {
	resp, err := web.Client.Get(path)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode == http.StatusNotFound {
		if strings.Contains(path, "/orders") && !v.oldOrders.Load() {
			v.oldOrders.Store(true)
			return v.Get(path)
		}
		if strings.Contains(path, "/stock") && !v.oldStock.Load() {
			v.oldStock.Store(true)
			return v.Get(path)
		}
	}
	return resp, nil
}

// The library tries for ever only if the setting is 0.
func Configured(attempts int) error {
	if attempts == 0 {
		attempts = 1
	}
	return retry.Do(func() error { return web.Load(levels) }, retry.Attempts(uint(attempts)))
}

func giveUp(message string) {
	println(message)
	os.Exit(1)
}

// The process ends when the time is up.
func Register() error {
	for start := time.Now(); web.Load(levels) != nil; time.Sleep(pace.Delay(3)) {
		if time.Since(start) > time.Minute {
			giveUp("no registry")
		}
	}
	return nil
}

// A broken connection panics here, so only the 500 is retried.
func IgnoresError() int {
	for attempt := 0; ; attempt++ {
		resp, _ := web.Client.Get(levels) // want `^retrybackoff: .*after 500`
		if resp.StatusCode != http.StatusInternalServerError || attempt == 5 {
			return resp.StatusCode
		}
	}
}

// There is nothing in NoBody to consume.
func Forget() (err error) {
	req, _ := http.NewRequest(http.MethodDelete, levels, http.NoBody)
	for attempt := range 3 {
		if err = web.Do(web.Client, req); err == nil {
			break
		}
		time.Sleep(pace.Delay(attempt))
	}
	return err
}

type ReadSeekCloser interface{ io.ReadSeekCloser }

type tracedBody struct{ ReadSeekCloser }

// The wrapper passes Seek on to what it holds.
func Traced(body ReadSeekCloser) (err error) {
	req, _ := http.NewRequest(http.MethodPut, levels, &tracedBody{body})
	for attempt := range 3 {
		if err = web.Do(web.Client, req); err == nil {
			break
		}
		req.Body.(io.Seeker).Seek(0, io.SeekStart)
		time.Sleep(pace.Delay(attempt))
	}
	return err
}

type Cluster struct {
	Hosts   []string
	current int
}

// Each host is tried once.
func (c *Cluster) Ask(target *url.URL) (err error) {
	for range len(c.Hosts) {
		target.Host = c.Hosts[c.current]
		if err = web.Load(target.String()); err == nil {
			break
		}
		c.current = (c.current + 1) % len(c.Hosts)
	}
	return err
}

// The timeout is the client's, and so that of one attempt.
func PerAttempt(timeout time.Duration) error {
	client := &http.Client{Timeout: timeout}
	return pace.Retry(context.Background(), 3, func() error { return web.Via(context.Background(), client, levels) })
}

type refusal struct{ *http.Response }

func (r refusal) Error() string { return r.Status }

// Whether a refusal is a net.Error is not known, so neither is whether a 404 is retried.
func Embedded() (err error) {
	for attempt := range 5 {
		var resp *http.Response
		if resp, err = web.Client.Get(levels); err == nil && resp.StatusCode != http.StatusOK {
			err = refusal{resp}
		}
		if _, again := errors.AsType[net.Error](err); !again {
			break
		}
		time.Sleep(pace.Delay(attempt))
	}
	return err
}

// A request with a body in memory knows its length.
func Cloned() (err error) {
	req, _ := http.NewRequest(http.MethodPut, levels, strings.NewReader("{}"))
	for attempt := range 3 {
		if req.ContentLength > 0 {
			req.Body, _ = req.GetBody()
		}
		if err = web.Do(web.Client, req); err == nil {
			break
		}
		time.Sleep(pace.Delay(attempt))
	}
	return err
}
