package context

import (
	"context"
	"io"
	"net/http"
	"time"
)

var global = context.Background()

func none()                          { call(context.Background()) }
func two(a, b context.Context)       { call(context.Background()) }
func twoRequests(a, b *http.Request) { call(context.Background()) }
func deferred(ctx context.Context)   { defer func() { call(context.Background()) }() }
func itself(ctx context.Context)     { ctx = context.Background() }

func unnamed(ctx context.Context) func(context.Context) {
	return func(_ context.Context) { call(context.Background()) }
}

func hidden(ctx context.Context) {
	for ctx := range 3 {
		_ = ctx
		call(context.Background())
	}
}

func cancelled(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	cancel()
	call(context.Background())
}

func cancelledByTheLastAttempt(ctx context.Context) {
	var cancel context.CancelFunc
	for range 3 {
		ctx, cancel = context.WithTimeout(context.Background(), time.Second)
		call(ctx)
		cancel()
	}
}

type group struct{}

func (group) Wait() {}

func withGroup(ctx context.Context) (group, context.Context) { return group{}, ctx }

func afterWait(ctx context.Context) {
	g, ctx := withGroup(ctx)
	g.Wait()
	call(context.Background())
}

type service struct{ ctx context.Context }

func (s service) Context() context.Context { return s.ctx }

func (s service) stored() {
	ctx := s.ctx
	call(ctx)
	call(context.Background())
}

func unset() {
	var ctx context.Context
	call(context.Background())
	call(ctx)
}

func spread(ctx context.Context, parts func() (string, string, io.Reader)) {
	http.NewRequest(parts())
}
