package conformance

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// What becomes of the second attempt of a POST whose first was read in full and answered 503.
const (
	full        = "the whole body arrives"
	empty       = "an empty body arrives, with no error"
	clientError = "the client fails"
	truncated   = "the handler runs and cannot read the body, or the client fails first"
)

type connection struct {
	name       string
	http2, tls bool
	fresh      bool
}

var connections = []connection{
	{name: "HTTP1 reused"},
	{name: "HTTP1 TLS reused", tls: true},
	{name: "HTTP1 fresh", fresh: true},
	{name: "HTTP2 reused", http2: true, tls: true},
	{name: "HTTP2 fresh", http2: true, tls: true, fresh: true},
}

type bodyMaker func(t *testing.T, payload string) io.Reader

func stringsReader(_ *testing.T, payload string) io.Reader { return strings.NewReader(payload) }
func bytesReader(_ *testing.T, payload string) io.Reader   { return bytes.NewReader([]byte(payload)) }
func bytesBuffer(_ *testing.T, payload string) io.Reader   { return bytes.NewBufferString(payload) }

func otherReader(_ *testing.T, payload string) io.Reader {
	return io.NopCloser(strings.NewReader(payload))
}

func file(t *testing.T, payload string) io.Reader {
	name := filepath.Join(t.TempDir(), "body")
	require.NoError(t, os.WriteFile(name, []byte(payload), 0o600))
	f, err := os.Open(name)
	require.NoError(t, err)
	t.Cleanup(func() { _ = f.Close() })
	return f
}

func fileWithoutClose(t *testing.T, payload string) io.Reader {
	return struct{ io.ReadSeeker }{file(t, payload).(io.ReadSeeker)}
}

// A resend makes the second request from the first and the reader that it was given.
type resend func(first *http.Request, body io.Reader) (*http.Request, error)

func sameRequest(first *http.Request, _ io.Reader) (*http.Request, error) { return first, nil }

func clonedRequest(first *http.Request, _ io.Reader) (*http.Request, error) {
	return first.Clone(first.Context()), nil
}

func newRequest(first *http.Request, body io.Reader) (*http.Request, error) {
	return http.NewRequestWithContext(first.Context(), first.Method, first.URL.String(), body)
}

func fromGetBody(first *http.Request, _ io.Reader) (second *http.Request, err error) {
	second = first.Clone(first.Context())
	second.Body, err = first.GetBody()
	return second, err
}

func afterSeek(then resend) resend {
	return func(first *http.Request, body io.Reader) (*http.Request, error) {
		// Seek fails on a closed file, which the second attempt then shows.
		_, _ = body.(io.Seeker).Seek(0, io.SeekStart)
		return then(first, body)
	}
}

func TestSecondAttemptOfAPost(t *testing.T) {
	inMemory := []bodyMaker{stringsReader, bytesReader, bytesBuffer}
	for _, row := range []struct {
		name                 string
		bodies               []bodyMaker
		resends              []resend
		reused, fresh, http2 string
	}{
		{"same request", inMemory, []resend{sameRequest, clonedRequest}, full, clientError, truncated},
		{"same reader", inMemory, []resend{newRequest}, empty, empty, empty},
		{"other reader", []bodyMaker{otherReader}, []resend{sameRequest, clonedRequest, newRequest}, empty, empty, empty},
		{"file", []bodyMaker{file}, []resend{sameRequest, afterSeek(newRequest)}, clientError, clientError, truncated},
		{"GetBody", inMemory, []resend{fromGetBody}, full, full, full},
		{"Seek", []bodyMaker{stringsReader, bytesReader}, []resend{afterSeek(sameRequest), afterSeek(newRequest)}, full, full, full},
		{"file without Close", []bodyMaker{fileWithoutClose}, []resend{afterSeek(sameRequest)}, full, full, full},
	} {
		for _, conn := range connections {
			want := row.reused
			switch {
			case conn.http2:
				want = row.http2
			case conn.fresh:
				want = row.fresh
			}
			t.Run(row.name+"/"+conn.name, func(t *testing.T) {
				for i, body := range row.bodies {
					for j, again := range row.resends {
						assert.Equal(t, want, postTwice(t, conn, body, again), "body %d, resend %d", i, j)
					}
				}
			})
		}
	}
}

func postTwice(t *testing.T, conn connection, makeBody bodyMaker, again resend) string {
	const payload = `{"amount":1}`
	var requests atomic.Int64
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		got, err := io.ReadAll(r.Body)
		switch {
		case requests.Add(1) == 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case err != nil:
			fmt.Fprint(w, truncated)
		case string(got) == payload:
			fmt.Fprint(w, full)
		case len(got) == 0:
			fmt.Fprint(w, empty)
		}
	}))
	server.EnableHTTP2 = conn.http2
	if conn.tls {
		server.StartTLS()
	} else {
		server.Start()
	}
	defer server.Close()
	client := server.Client()
	client.Transport.(*http.Transport).DisableKeepAlives = conn.fresh

	body := makeBody(t, payload)
	first, err := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL, body)
	require.NoError(t, err)
	resp, err := client.Do(first)
	require.NoError(t, err)
	require.NoError(t, resp.Body.Close())
	require.Equal(t, http.StatusServiceUnavailable, resp.StatusCode)

	second, err := again(first, body)
	require.NoError(t, err)
	resp, err = client.Do(second)
	switch {
	case err != nil && conn.http2:
		return truncated
	case err != nil:
		return clientError
	}
	defer resp.Body.Close()
	outcome, err := io.ReadAll(resp.Body)
	require.NoError(t, err)
	return string(outcome)
}

func TestFailedDialKeepsAnInMemoryBodyAndClosesAFile(t *testing.T) {
	client := &http.Client{Transport: &http.Transport{
		DialContext: func(context.Context, string, string) (net.Conn, error) { return nil, assert.AnError },
	}}
	leftAfterPost := func(body io.Reader) ([]byte, error) {
		req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://127.0.0.1", body)
		require.NoError(t, err)
		_, err = client.Do(req)
		require.ErrorIs(t, err, assert.AnError)
		return io.ReadAll(body)
	}

	left, err := leftAfterPost(stringsReader(t, "order"))
	require.NoError(t, err)
	assert.Equal(t, "order", string(left))
	_, err = leftAfterPost(file(t, "order"))
	assert.ErrorIs(t, err, os.ErrClosed)
}
