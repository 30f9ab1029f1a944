package lookalikes

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"os"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func sendPatiently(req *http.Request, reopen func() io.ReadCloser) error {
	for attempt := 0; ; attempt++ {
		if attempt > 0 {
			req.Body = reopen()
		}
		resp, err := web.Client.Do(req)
		if err != nil {
			return err
		}
		if resp.StatusCode < http.StatusInternalServerError || attempt == 2 || pace.Wait(req.Context(), attempt) != nil {
			return resp.Body.Close()
		}
	}
}

// One operation has one key, however many loops lie around it.
func OneKeyInTwoLoops(ctx context.Context, body []byte, reopen func() io.ReadCloser, confirmed func() bool) (err error) {
	key := rand.Text()
	for range 2 {
		req, _ := http.NewRequestWithContext(ctx, http.MethodPost, "https://shop.example/orders", bytes.NewReader(body))
		req.Header.Set("Idempotency-Key", key)
		if err = sendPatiently(req, reopen); err != nil || confirmed() {
			break
		}
	}
	return err
}

type denial struct{ status int }

func (r *denial) Error() string { return http.StatusText(r.status) }

// denialFrom returns in more ways than the model keeps apart.
func denialFrom(status int, kind string) (d *denial) {
	switch kind {
	case "a":
		return &denial{status}
	case "b":
		return &denial{status}
	case "c":
		return &denial{status}
	case "d":
		return &denial{status}
	case "e":
		return &denial{status}
	case "f":
		return &denial{status}
	}
	return &denial{status}
}

func askOnce(url string) error {
	resp, err := web.Client.Get(url)
	if err != nil || resp.StatusCode == http.StatusOK {
		return err
	}
	return denialFrom(resp.StatusCode, os.Getenv("DENIAL_KIND"))
}

func mayRecover(err error) bool {
	d, ok := errors.AsType[*denial](err)
	return ok && d.status == http.StatusBadGateway
}

func givesUp(err error, attempt, retries int) bool { return !mayRecover(err) || attempt >= retries }

func StatusInLostError(url string, retries int) error {
	for attempt := 0; ; attempt++ {
		err := askOnce(url)
		if err == nil || givesUp(err, attempt, retries) {
			return err
		}
		_ = pace.Wait(context.Background(), attempt)
	}
}
