package lookalikes

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"google.golang.org/grpc"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/pace"
)

func RestysOwnClient() (*http.Response, error) {
	return resty.New().SetTimeout(time.Second).GetClient().Get(depot)
}

func RewoundByHook(text string) (*resty.Response, error) {
	body := strings.NewReader(text)
	client := resty.New().SetTimeout(time.Second).SetRetryCount(2).AddRetryHook(func(*resty.Response, error) { body.Reset(text) })
	return client.R().SetBody(body).Put(depot)
}

func RetryCountCleared(ctx context.Context) error {
	client := resty.New().SetTimeout(time.Second).SetRetryCount(2)
	client.RetryCount = 0
	return pace.Retry(ctx, 3, func() error {
		_, err := client.R().SetContext(ctx).Get(depot)
		return err
	})
}

func DisabledByDefault(ctx context.Context) (*ledgerpb.Reply, error) {
	conn, err := grpc.NewClient("ledger.example", grpc.WithUnaryInterceptor(retry.UnaryClientInterceptor(retry.WithMax(3))), grpc.WithDefaultCallOptions(retry.Disable()))
	if err != nil {
		return nil, err
	}
	return ledgerpb.NewLedgerClient(conn).Transfer(ctx, &ledgerpb.TransferRequest{})
}
