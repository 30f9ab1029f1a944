package wait

import (
	"context"
	"net/http"
	"net/url"
	"sync"
	"time"
)

func noContext() error {
	time.Sleep(time.Second)
	return nil
}

func noError(ctx context.Context) bool {
	time.Sleep(time.Second)
	return true
}

func failureHandledAfterTheLoop(ctx context.Context, fail func()) {
	for try(ctx) != nil {
		time.Sleep(time.Second)
	}
	fail()
}

func noStatement(ctx context.Context) error {
	defer time.Sleep(time.Second)
	for ; try(ctx) != nil; time.Sleep(time.Second) {
	}
	return nil
}

func locked(ctx context.Context, mu *sync.Mutex) error {
	mu.Lock()
	for try(ctx) != nil {
		time.Sleep(time.Second)
	}
	mu.Unlock()
	return nil
}

func bodyStillOpen(ctx context.Context, resp *http.Response) error {
	time.Sleep(time.Second)
	return resp.Body.Close()
}

func resultAwaited(ctx context.Context, result chan<- bool) error {
	time.Sleep(time.Second)
	result <- true
	return nil
}

func typeHidden(ctx context.Context) (u url.URL, err error) {
	for _, url := range []string{"a"} {
		_ = url
		time.Sleep(time.Second)
	}
	return u, err
}

func contextHiddenByTheAttempts(ctx context.Context) error {
	for {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		try(ctx)
		time.Sleep(time.Second)
	}
}
