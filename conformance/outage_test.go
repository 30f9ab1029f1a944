package conformance

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// An outage starts a server on loopback that fails every request and counts it. It returns the address.
type outage func(t *testing.T, requests *atomic.Int64) string

func http503(t *testing.T, requests *atomic.Int64) string {
	return serveHTTP(t, requests, func(int64) bool { return false })
}

func httpClosed(t *testing.T, requests *atomic.Int64) string {
	return serveHTTP(t, requests, func(int64) bool { return true })
}

func httpClosedThen503(t *testing.T, requests *atomic.Int64) string {
	return serveHTTP(t, requests, func(request int64) bool { return request%2 == 1 })
}

// longOutage is more requests than any default allows.
const longOutage = 50

func http503ThenForbidden(t *testing.T, requests *atomic.Int64) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) <= longOutage {
			w.WriteHeader(http.StatusServiceUnavailable)
		} else {
			w.WriteHeader(http.StatusForbidden)
		}
	}))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func serveHTTP(t *testing.T, requests *atomic.Int64, hangUp func(request int64) bool) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		if hangUp(requests.Add(1)) {
			panic(http.ErrAbortHandler)
		}
		// net/http replays a GET that dies on a reused connection, which is no layer of the stack.
		w.Header().Set("Connection", "close")
		http.Error(w, "down", http.StatusServiceUnavailable)
	}))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func grpcUnavailable(t *testing.T, requests *atomic.Int64) string {
	server := grpc.NewServer(grpc.UnknownServiceHandler(func(any, grpc.ServerStream) error {
		requests.Add(1)
		return status.Error(codes.Unavailable, "down")
	}))
	listener := listen(t)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return listener.Addr().String()
}

// redisClosed hangs up on each INCR. It refuses the commands of the handshake, as an old server does.
func redisClosed(t *testing.T, requests *atomic.Int64) string {
	serve := func(conn net.Conn) {
		defer conn.Close()
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			// A command is "*count", then "$length" and a word for each of its parts.
			if !strings.HasPrefix(lines.Text(), "*") || !lines.Scan() || !lines.Scan() {
				continue
			}
			if strings.EqualFold(lines.Text(), "incr") {
				requests.Add(1)
				return
			}
			_, _ = io.WriteString(conn, "-ERR unknown command\r\n")
		}
	}
	listener := listen(t)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go serve(conn)
		}
	}()
	return listener.Addr().String()
}

func listen(t *testing.T) net.Listener {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}
