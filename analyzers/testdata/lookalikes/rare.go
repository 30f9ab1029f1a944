package lookalikes

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/pace"
)

// The list lacks only codes that a lookup does not return.
func AlmostAllCodes(ctx context.Context, ledger ledgerpb.LedgerClient) (err error) {
	for attempt := range 3 {
		_, err = ledger.Balance(ctx, &ledgerpb.BalanceRequest{})
		switch status.Code(err) {
		case codes.OK, codes.InvalidArgument, codes.NotFound, codes.PermissionDenied, codes.Unauthenticated, codes.FailedPrecondition, codes.Unimplemented:
			return err
		}
		if err := pace.Wait(ctx, attempt); err != nil {
			return err
		}
	}
	return err
}
