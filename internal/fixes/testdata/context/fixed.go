package context

import (
	"context"
	"net/http"
	"time"
)

func call(context.Context) error { return nil }

func parameter(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return call(ctx)
}

func request(ctx context.Context, url string) (*http.Request, error) {
	return http.NewRequest(http.MethodGet, url, nil)
}

func handler(w http.ResponseWriter, r *http.Request) {
	ctx := context.TODO()
	call(ctx)
	call(context.Background())
}

func derived(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	call(ctx)
	call(context.Background())
}

func closestFunction(ctx context.Context) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		call(context.Background())
	}
}

func captured(ctx context.Context) func() error {
	return func() error { return call(context.Background()) }
}

func siblingCancelled(ctx context.Context) {
	first, cancel := context.WithTimeout(ctx, time.Second)
	call(first)
	cancel()
	call(context.Background())
}

type (
	ginContext  struct{ Request *http.Request }
	echoContext interface{ Request() *http.Request }
	stream      interface{ Context() context.Context }
)

func gin(c *ginContext)  { call(context.Background()) }
func echo(c echoContext) { call(context.Background()) }
func grpc(s stream)      { call(context.Background()) }
