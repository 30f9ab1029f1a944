package lookalikes

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

type Tap struct{ body io.ReadCloser }

// The body is read long after the caller's context has ended.
func (t *Tap) Attach(_ context.Context, url string) error {
	resp, err := web.Client.Get(url)
	if err != nil {
		return err
	}
	t.body = resp.Body
	return nil
}

// An upload takes as long as there is more to send.
func Record(url string) io.WriteCloser {
	r, w := io.Pipe()
	go http.Post(url, "video/webm", r)
	return w
}

func Flash(url string, image *os.File) (*http.Response, error) {
	return http.Post(url, "application/octet-stream", image)
}

// The link is kept up until it is stopped, whatever the answer and whatever retries lie under it.
func StayRegistered(ctx context.Context, url string) {
	go func() {
		for pace.Retry(ctx, 3, func() error { return web.Get(ctx, url) }) != nil {
			if pace.For(ctx, rand.N(time.Minute)) != nil {
				return
			}
		}
	}()
}

// With a wait this would be such a link, so that is its one finding.
func Redial(addr string, use func(net.Conn)) {
	go func() {
		for {
			conn, err := net.DialTimeout("tcp", addr, time.Second) // want `^retrybackoff: `
			if err == nil {
				use(conn)
				return
			}
		}
	}()
}

var errRefused = errors.New("refused")

func join(ctx context.Context, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	resp, err := web.Client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return errRefused
	}
	return nil
}

func JoinLater(url string) {
	go func() {
		for join(context.Background(), url) != nil {
			time.Sleep(rand.N(time.Minute))
		}
	}()
}
