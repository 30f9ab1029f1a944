// Package stacks holds stacks of retry layers on real libraries, written as application code is.
//
// Each exported function makes one operation against the server at addr (host:port). The
// conformance tests count the requests that arrive when every one of them fails. Many stacks
// break retrylint's rules on purpose.
package stacks

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// pause is the wait between attempts, short so that the tests are quick.
const pause = time.Millisecond

var plainClient = &http.Client{Timeout: time.Minute}

func ordersURL(addr string) string { return "http://" + addr + "/orders" }

func getOrders(ctx context.Context, client *http.Client, addr string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, ordersURL(addr), nil)
	if err != nil {
		return err
	}
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("get orders: %s", resp.Status)
	}
	return nil
}

// withRetries is the kind of helper that most projects write for themselves.
func withRetries(ctx context.Context, attempts int, op func() error) error {
	for attempt := 1; ; attempt++ {
		err := op()
		if err == nil || attempt >= attempts {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
