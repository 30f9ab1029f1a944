package lookalikes

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v4"

	"example.com/fixtures/internal/web"
)

var errPending = errors.New("pending")

type answer struct{ Next string }

func ask(ctx context.Context, url string) (a answer, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return a, err
	}
	resp, err := web.Client.Do(req)
	if err != nil {
		return a, err
	}
	defer resp.Body.Close()
	err = json.NewDecoder(resp.Body).Decode(&a)
	return a, err
}

// A good answer that says "pending" goes round too, so this is a poll and needs no cap.
func exportDone() error {
	return backoff.Retry(func() error {
		resp, err := web.Client.Get("https://shop.example/exports/7")
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		if resp.StatusCode == http.StatusAccepted {
			return errPending
		}
		return nil
	}, backoff.NewConstantBackOff(time.Second))
}

func exportAnswers() error {
	return backoff.Retry(func() error {
		return web.Load("https://shop.example/exports/7") // want `^retrycap: `
	}, backoff.NewExponentialBackOff(backoff.WithMaxElapsedTime(0)))
}

type mirror struct {
	Interval time.Duration
	URL      string
}

// The next tick comes after a success as well, so it is no retry.
func (m *mirror) run(ctx context.Context) {
	ticker := time.NewTicker(m.Interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if err := web.Get(ctx, m.URL); err != nil {
			log.Print(err)
			continue
		}
		log.Print("mirrored")
	}
}

// A failed page ends this round, and the next tick starts from the first page anyway.
func (m *mirror) runPages(ctx context.Context) {
	ticker := time.NewTicker(m.Interval)
	defer ticker.Stop()
	for range ticker.C {
		for cursor := ""; ; {
			page, err := ask(ctx, m.URL+"?after="+cursor)
			if err != nil {
				log.Print(err)
				break
			}
			if cursor = page.Next; cursor == "" {
				break
			}
		}
	}
}

// The answer's body says that the work is not finished.
func untilLastPage(ctx context.Context) error {
	return backoff.Retry(func() error {
		a, err := ask(ctx, "https://jobs.example/export")
		if err == nil && a.Next != "" {
			return errPending
		}
		return err
	}, backoff.WithContext(backoff.NewConstantBackOff(time.Second), ctx))
}
