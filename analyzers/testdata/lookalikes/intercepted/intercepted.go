// Package intercepted makes connections that give every call a deadline.
package intercepted

import (
	"context"
	"time"

	"google.golang.org/grpc"
)

func limit(ctx context.Context, method string, req, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return invoke(ctx, method, req, reply, conn, options...)
}

func Dial(target string) (*grpc.ClientConn, error) {
	return grpc.NewClient(target, grpc.WithUnaryInterceptor(limit))
}
