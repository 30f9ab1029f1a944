package grpcdeadline

import (
	"context"
	"log"
	"net/http"
	"time"

	"connectrpc.com/connect"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/timeout"
	"google.golang.org/grpc"

	"example.com/fixtures/internal/ledgerconnect"
	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/ledgertwirp"
)

const ledgerURL = "https://ledger.example.com"

var savings = &ledgerpb.BalanceRequest{Account: "savings"}

func BlockingDial(addr string) (*grpc.ClientConn, error) {
	return grpc.Dial(addr, grpc.WithBlock()) // want `^grpcdeadline: .*dial`
}

func Connect() error {
	_, err := ledgerconnect.NewLedgerClient(http.DefaultClient, ledgerURL).Balance(context.Background(), connect.NewRequest(savings)) // want `^grpcdeadline: `
	return err
}

func Twirp() (*ledgerpb.Reply, error) {
	return ledgertwirp.NewLedgerJSONClient(ledgerURL, &http.Client{}).Balance(context.Background(), savings) // want `^grpcdeadline: `
}

func dial(options ...grpc.DialOption) ledgerpb.LedgerClient {
	conn, err := grpc.NewClient("ledger.example.com:443", options...)
	if err != nil {
		log.Fatal(err)
	}
	return ledgerpb.NewLedgerClient(conn)
}

func logged(ctx context.Context, method string, req, reply any, cc *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption) error {
	log.Print(method)
	return invoke(ctx, method, req, reply, cc, opts...)
}

func InterceptorReplaced() (*ledgerpb.Reply, error) {
	ledger := dial(grpc.WithUnaryInterceptor(timeout.UnaryClientInterceptor(time.Second)), grpc.WithUnaryInterceptor(logged))
	return ledger.Balance(context.Background(), savings) // want `^grpcdeadline: `
}

func TimeoutOfAnotherMethod() (*ledgerpb.Reply, error) {
	ledger := dial(grpc.WithDefaultServiceConfig(`{"methodConfig": [{"name": [{"service": "bank.Ledger", "method": "Transfer"}], "timeout": "2s"}]}`))
	return ledger.Balance(context.Background(), savings) // want `^grpcdeadline: `
}

func DialTimeoutOnly() (*ledgerpb.Reply, error) {
	return dial(grpc.WithTimeout(time.Second)).Balance(context.Background(), savings) // want `^grpcdeadline: `
}

func ledgerOn(conn any) ledgerpb.LedgerClient {
	if conn, ok := conn.(grpc.ClientConnInterface); ok {
		return ledgerpb.NewLedgerClient(conn)
	}
	panic("no connection")
}

func AssertedConnection(addr string) (*ledgerpb.Reply, error) {
	conn, err := grpc.NewClient(addr)
	if err != nil {
		return nil, err
	}
	return ledgerOn(conn).Balance(context.Background(), savings) // want `^grpcdeadline: `
}
