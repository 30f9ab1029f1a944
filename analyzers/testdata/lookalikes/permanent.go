package lookalikes

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/pace"
)

// The connection's credentials may give a new token for the next attempt.
func afterUnauthenticated(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	for attempt := 1; ; attempt++ {
		_, err := ledger.Balance(ctx, &ledgerpb.BalanceRequest{Account: "till"})
		if code := status.Code(err); attempt == 4 || code != codes.Unavailable && code != codes.Unauthenticated {
			return err
		}
		if err := pace.Wait(ctx, attempt); err != nil {
			return err
		}
	}
}

func afterInvalidArgument(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	for attempt := 1; ; attempt++ {
		_, err := ledger.Balance(ctx, &ledgerpb.BalanceRequest{Account: "till"}) // want `^retrypermanent: `
		if code := status.Code(err); attempt == 4 || code != codes.Unavailable && code != codes.InvalidArgument {
			return err
		}
		if err := pace.Wait(ctx, attempt); err != nil {
			return err
		}
	}
}
