// Package worker has contracts that depend on what it is given.
package worker

import (
	"context"
	"net/http"
	"time"
)

type Worker struct{ client *http.Client }

func New(client *http.Client) *Worker { return &Worker{client} }

//retrylint:contract sends=2
func (w *Worker) Refresh(ctx context.Context) error { return get(ctx, w.client) }

type Source interface {
	Load(ctx context.Context) error
}

type Syncer struct{ Source Source }

//retrylint:contract sends=1
func (s Syncer) Sync(ctx context.Context) error { return s.Source.Load(ctx) }

//retrylint:contract deadline=5s
func Fetch(ctx context.Context, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return get(ctx, http.DefaultClient)
}

func get(ctx context.Context, client *http.Client) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://rates.internal/", nil)
	if err != nil {
		return err
	}
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
