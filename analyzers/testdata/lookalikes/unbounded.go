package lookalikes

import (
	"context"
	"io"
	"net"
	"net/http"
	"time"
)

// A Timeout that is written as 0 is a decision.
func runJob(url string) (*http.Response, error) {
	client := &http.Client{Timeout: 0}
	return client.Get(url)
}

type catalogue struct{ client *http.Client }

func NewCatalogue(client *http.Client) *catalogue { return &catalogue{client} }

// The default client serves only callers that bring none.
func (c *catalogue) Page(url string) (*http.Response, error) {
	if c.client != nil {
		return c.client.Get(url)
	}
	return http.DefaultClient.Get(url)
}

// Which client a wrapper holds depends on who made it.
type wrapper struct{ client *http.Client }

func NewPatientWrapper() *wrapper { return &wrapper{&http.Client{}} }
func NewPromptWrapper() *wrapper  { return &wrapper{&http.Client{Timeout: time.Second}} }

func (w *wrapper) Submit(url string, body io.Reader) (*http.Response, error) {
	return w.client.Post(url, "text/plain", body)
}

type Camera struct{ frames io.Reader }

// The body is kept and read for as long as the camera runs.
func OpenCamera(url string) (*Camera, error) {
	resp, err := http.Get(url)
	if err != nil {
		return nil, err
	}
	return &Camera{resp.Body}, nil
}

// The context is that of the whole job, so the deadline belongs at the call.
func Nightly(url string) { exportEachDay(context.Background(), url) }

func exportEachDay(ctx context.Context, url string) {
	for range time.Tick(24 * time.Hour) {
		req, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		http.DefaultClient.Do(req) // want `^httpdeadline: `
	}
}

// The dialer bounds the whole exchange.
func ViaLimitedConnections(url string) (*http.Response, error) {
	dial := func(network, addr string) (net.Conn, error) {
		conn, err := net.Dial(network, addr)
		if err != nil {
			return nil, err
		}
		return conn, conn.SetDeadline(time.Now().Add(time.Minute))
	}
	return (&http.Client{Transport: &http.Transport{Dial: dial}}).Get(url)
}
