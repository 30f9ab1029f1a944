// Package ledger wraps a generated client in an interface of the same shape.
package ledger

import (
	"context"
	"time"

	grpcretry "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"google.golang.org/grpc"

	"example.com/fixtures/internal/ledgerpb"
)

type Client interface {
	Balance(context.Context, *ledgerpb.BalanceRequest, ...grpc.CallOption) (*ledgerpb.Reply, error)
}

type client struct{ stub ledgerpb.LedgerClient }

func Dial(addr string) (Client, error) {
	retries := grpcretry.UnaryClientInterceptor(grpcretry.WithMax(3), grpcretry.WithBackoff(grpcretry.BackoffLinear(time.Second)))
	conn, err := grpc.NewClient(addr, grpc.WithUnaryInterceptor(retries))
	if err != nil {
		return nil, err
	}
	return &client{ledgerpb.NewLedgerClient(conn)}, nil
}

func (c *client) Balance(ctx context.Context, in *ledgerpb.BalanceRequest, opts ...grpc.CallOption) (*ledgerpb.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return c.stub.Balance(ctx, in, opts...)
}

// Mirror keeps asking for as long as its context lasts.
func Mirror(ctx context.Context, stub ledgerpb.LedgerClient) {
	go func() {
		for ctx.Err() == nil {
			_, _ = stub.Balance(ctx, nil)
		}
	}()
}
