package lookalikes

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"github.com/google/uuid"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func upload(ctx context.Context, part []byte) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, "https://store.example/parts", bytes.NewReader(part))
	if err != nil {
		return err
	}
	req.Header.Set("Idempotency-Key", uuid.NewString())
	for attempt := range 3 {
		req.Body = io.NopCloser(bytes.NewReader(part))
		if err = web.Do(web.Client, req); err == nil {
			break
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pace.Delay(attempt)):
		}
	}
	return err
}

// The loop that starts the workers repeats nothing, and each part has a key of its own.
func uploadAll(ctx context.Context, parts [][]byte, workers int) (err error) {
	queue, results := make(chan []byte), make(chan error, workers)
	for i := 0; i < workers; i++ {
		go func() {
			for part := range queue {
				if err := upload(ctx, part); err != nil {
					results <- err
					return
				}
			}
			results <- nil
		}()
	}
	for _, part := range parts {
		queue <- part
	}
	close(queue)
	for ; workers > 0; workers-- {
		if failure := <-results; failure != nil {
			err = failure
		}
	}
	return err
}
