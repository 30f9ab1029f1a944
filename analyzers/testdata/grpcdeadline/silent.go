package grpcdeadline

import (
	"context"
	"errors"
	"flag"
	"time"

	"connectrpc.com/connect"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/timeout"
	"google.golang.org/grpc"

	"example.com/fixtures/internal/ledgerconnect"
	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/ledgertwirp"
	"example.com/fixtures/internal/oldpb"
	"example.com/fixtures/internal/web"
)

func FromCaller(ctx context.Context, ledger ledgerpb.LedgerClient) (*ledgerpb.Reply, error) {
	return ledger.Balance(ctx, savings)
}

func Streams(ledger ledgerpb.LedgerClient, stock oldpb.StockClient) error {
	_, first := ledger.Changes(context.Background(), savings)
	_, second := stock.Moves(context.Background(), &oldpb.Item{})
	return errors.Join(first, second)
}

func LazyDial(addr string) (*grpc.ClientConn, error) { return grpc.Dial(addr) }

func BoundedDial(addr string) (*grpc.ClientConn, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return grpc.DialContext(ctx, addr, grpc.WithBlock())
}

func InterceptorChained() (*ledgerpb.Reply, error) {
	ledger := dial(grpc.WithChainUnaryInterceptor(logged, timeout.UnaryClientInterceptor(time.Second)))
	return ledger.Balance(context.Background(), savings)
}

func TimeoutOfService() (*ledgerpb.Reply, error) {
	ledger := dial(grpc.WithDefaultServiceConfig(`{"methodConfig": [{"name": [{"service": "bank.Ledger"}], "timeout": "2s"}]}`))
	return ledger.Balance(context.Background(), savings)
}

func ConnectOverBoundedClient() error {
	_, err := ledgerconnect.NewLedgerClient(web.Client, ledgerURL).Balance(context.Background(), connect.NewRequest(savings))
	return err
}

func TwirpOverBoundedClient() (*ledgerpb.Reply, error) {
	return ledgertwirp.NewLedgerJSONClient(ledgerURL, web.Client).Balance(context.Background(), savings)
}

// TwirpServer has the same interface as a client, and may be local.
func TwirpServer(ledger ledgertwirp.Ledger) (*ledgerpb.Reply, error) {
	return ledger.Balance(context.Background(), savings)
}

var limit = flag.Duration("limit", 5*time.Second, "limit on each call, or 0 for none")

func OperatorsChoice(ledger ledgerpb.LedgerClient) (*ledgerpb.Reply, error) {
	ctx := context.Background()
	if *limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, *limit)
		defer cancel()
	}
	return ledger.Balance(ctx, savings)
}
