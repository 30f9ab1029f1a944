package retrypermanent

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"connectrpc.com/connect"
	avast "github.com/avast/retry-go/v4"
	backoff4 "github.com/cenkalti/backoff/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
	"github.com/go-resty/resty/v2"
	"golang.org/x/oauth2"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/fixtures/internal/ledgerconnect"
	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const stock = "https://stock.example.com/levels"

func AnythingButOK() {
	for attempt := range 5 {
		resp, err := web.Client.Get(stock) // want `^retrypermanent: .*400, 401, 403, 404 or 422`
		if err == nil && resp.StatusCode == http.StatusOK {
			return
		}
		time.Sleep(pace.Delay(attempt))
	}
}

type statusError struct{ code int }

func (e *statusError) Error() string { return http.StatusText(e.code) }

func levels(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, stock, nil)
	resp, err := web.Client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 400 {
		return fmt.Errorf("levels: %w", &statusError{resp.StatusCode})
	}
	return nil
}

func ThroughLibrary(ctx context.Context) error {
	return avast.Do(func() error { return levels(ctx) }, avast.Context(ctx)) // want `^retrypermanent: `
}

func transient(err error) bool {
	var answer *statusError
	return !errors.As(err, &answer) || answer.code >= 500
}

func AvastRetryIf(ctx context.Context) error {
	return avast.Do(func() error { return levels(ctx) }, avast.Context(ctx), avast.RetryIf(transient))
}

func CenkaltiPermanent(ctx context.Context) (int, error) {
	return backoff5.Retry(ctx, func() (int, error) {
		err := levels(ctx)
		if err != nil && !transient(err) {
			return 0, backoff5.Permanent(err)
		}
		return 0, err
	})
}

func Cenkalti4Permanent(ctx context.Context) error {
	return backoff4.Retry(func() error {
		err := levels(ctx)
		if err != nil && !transient(err) {
			return backoff4.Permanent(err)
		}
		return err
	}, backoff4.WithContext(backoff4.NewExponentialBackOff(), ctx))
}

func PredicateFromOutside(ctx context.Context, again func(error) bool) error {
	for attempt := 1; ; attempt++ {
		if err := levels(ctx); err == nil || !again(err) || attempt == 5 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func RestyEveryError(ctx context.Context) (*resty.Response, error) {
	return resty.New().SetRetryCount(3).AddRetryAfterErrorCondition().R().SetContext(ctx).Get(stock) // want `^retrypermanent: `
}

func ListedCode(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	for attempt := 1; ; attempt++ {
		_, err := ledger.Balance(ctx, &ledgerpb.BalanceRequest{}) // want `^retrypermanent: .*InvalidArgument`
		again := slices.Contains([]codes.Code{codes.Unavailable, codes.InvalidArgument}, status.Code(err))
		if !again || attempt == 5 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func OnlyUnavailable(ctx context.Context, ledger ledgerconnect.LedgerClient) error {
	for attempt := 1; ; attempt++ {
		_, err := ledger.Balance(ctx, connect.NewRequest(&ledgerpb.BalanceRequest{}))
		if connect.CodeOf(err) != connect.CodeUnavailable || attempt == 5 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

// Translations holds errors of the service's own for some messages.
var Translations func(message string) (error, bool)

func translated(err error) error {
	if own, ok := Translations(status.Convert(err).Message()); ok && status.Code(err) != codes.Canceled {
		return own
	}
	return err
}

func MayBeTranslated(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	for attempt := 1; ; attempt++ {
		_, err := ledger.Balance(ctx, &ledgerpb.BalanceRequest{})
		if err == nil {
			return nil
		}
		if err = translated(err); status.Code(err) != codes.Unavailable || attempt == 5 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func NeverSeesStatus(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	return pace.Retry(ctx, 3, func() error {
		_, err := ledger.Balance(ctx, &ledgerpb.BalanceRequest{})
		return err
	})
}

func FreshCredentials(ctx context.Context, tokens oauth2.TokenSource) error {
	for attempt := 1; ; attempt++ {
		token, err := tokens.Token()
		if err != nil {
			return err
		}
		req, _ := http.NewRequestWithContext(ctx, http.MethodGet, stock, nil)
		token.SetAuthHeader(req)
		resp, err := web.Client.Do(req)
		if err != nil || resp.StatusCode != http.StatusUnauthorized || attempt == 3 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func JustCreated(ctx context.Context, item io.Reader) error {
	if err := web.Send(ctx, http.MethodPut, stock, item, nil); err != nil {
		return err
	}
	for attempt := 1; ; attempt++ {
		var answer *statusError
		if err := levels(ctx); !errors.As(err, &answer) || answer.code != http.StatusNotFound || attempt == 5 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}
