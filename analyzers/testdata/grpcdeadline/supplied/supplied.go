// Package supplied is given its connections, and has no interceptor in sight.
package supplied

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/oldpb"
)

func ConnectionFromOutside(conn *grpc.ClientConn) (*ledgerpb.Reply, error) {
	return ledgerpb.NewLedgerClient(conn).Balance(context.Background(), &ledgerpb.BalanceRequest{}) // want `^grpcdeadline: .*Balance`
}

func OldStub(stock oldpb.StockClient) (*oldpb.Item, error) {
	ctx := metadata.AppendToOutgoingContext(context.TODO(), "tenant", "7")
	return stock.Count(ctx, &oldpb.Item{}) // want `^grpcdeadline: .*Count`
}
