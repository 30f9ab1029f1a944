// Command app is the last place where a contract can be proved.
package main

import (
	"context"
	"flag"
	"net/http"
	"time"

	"example.com/fixtures/retrycontract/wiring"
	"example.com/fixtures/retrycontract/worker"
)

var transports = make(chan http.RoundTripper)

func main() {
	ctx, timeout := context.Background(), flag.Duration("timeout", time.Second, "")
	flag.Parse()
	_ = worker.Fetch(ctx, 5*time.Second)
	_ = worker.Fetch(ctx, time.Minute) // want `deadline=5s of Fetch is broken as it is wired here: GET in get has a deadline of 1m0s`
	_ = worker.Fetch(ctx, *timeout)    // want `deadline=5s of Fetch cannot be proved as it is wired here: the deadline of GET in get is not a constant`

	wiring.Retrying()
	wiring.With(&http.Client{})
	wiring.With(&http.Client{Transport: <-transports}) // want `sends=2 of Refresh cannot be proved as it is wired here: .* a client whose transport is not visible`
}
