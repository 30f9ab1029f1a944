package grpcdeadline

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	"example.com/fixtures/internal/ledgerpb"
)

func tag(ctx context.Context, method string, req, reply any, cc *grpc.ClientConn, next grpc.UnaryInvoker, opts ...grpc.CallOption) error {
	return next(metadata.AppendToOutgoingContext(ctx, "team", "ledger"), method, req, reply, cc, opts...)
}

// The interceptor only passes the call on.
func Tagged() (*ledgerpb.Reply, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	return dial(grpc.WithUnaryInterceptor(tag)).Balance(ctx, savings) // want `^grpcdeadline: Balance in Tagged`
}
