// Package pertry offers options that bound each call, so the connection that it is given may have them.
package pertry

import (
	"context"
	"time"

	grpcretry "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"google.golang.org/grpc"

	"example.com/fixtures/internal/ledgerpb"
)

func Options() []grpc.DialOption {
	return []grpc.DialOption{grpc.WithUnaryInterceptor(grpcretry.UnaryClientInterceptor(grpcretry.WithPerRetryTimeout(time.Second)))}
}

func Balance(ledger ledgerpb.LedgerClient) (*ledgerpb.Reply, error) {
	return ledger.Balance(context.Background(), &ledgerpb.BalanceRequest{})
}
