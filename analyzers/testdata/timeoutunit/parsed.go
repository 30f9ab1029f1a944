package timeoutunit

import (
	"flag"
	"net/http"
	"os"
	"strconv"
	"time"
)

func FromEnvironment() *http.Client {
	n, _ := strconv.Atoi(os.Getenv("TIMEOUT_SECONDS"))
	return &http.Client{Timeout: time.Duration(n)} // want `^timeoutunit: .* takes TIMEOUT_SECONDS for nanoseconds`
}

func AsServerAsks(resp *http.Response) {
	n, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
	time.Sleep(time.Duration(n)) // want `^timeoutunit: .* takes the seconds of Retry-After for nanoseconds`
	time.Sleep(time.Duration(n) * time.Second)
}

func AlreadyNanoseconds(delayNanoSeconds int64) { time.Sleep(time.Duration(delayNanoSeconds)) }

var flagged = flag.Duration("timeout", 30, "") // want `^timeoutunit: .* bare count`

func ScaledInPlace(server *http.Server, timeoutSeconds int) {
	server.ReadTimeout = time.Duration(timeoutSeconds)
	server.ReadTimeout *= time.Second
}
