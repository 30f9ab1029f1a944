package idempotencykey

import (
	"context"

	"connectrpc.com/connect"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v85"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"example.com/fixtures/internal/ledgerconnect"
	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/pace"
)

func transfer(ctx context.Context, ledger ledgerpb.LedgerClient, request func() *ledgerpb.TransferRequest) error {
	for attempt := 1; ; attempt++ {
		_, err := ledger.Transfer(ctx, request())
		if status.Code(err) != codes.Unavailable || attempt == 3 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func KeyFieldEmpty(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	return transfer(ctx, ledger, func() *ledgerpb.TransferRequest { return &ledgerpb.TransferRequest{Cents: 5} }) // want `^idempotencykey: .*no IdempotencyKey`
}

func KeyFieldNewEachTime(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	return transfer(ctx, ledger, func() *ledgerpb.TransferRequest { return &ledgerpb.TransferRequest{IdempotencyKey: uuid.NewString()} }) // want `^idempotencykey: .*new IdempotencyKey`
}

func KeyFieldSetOnce(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	key := uuid.NewString()
	return transfer(ctx, ledger, func() *ledgerpb.TransferRequest { return &ledgerpb.TransferRequest{IdempotencyKey: key} })
}

func KeyInMetadata(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	ctx = metadata.AppendToOutgoingContext(ctx, "idempotency-key", uuid.NewString())
	return transfer(ctx, ledger, func() *ledgerpb.TransferRequest { return &ledgerpb.TransferRequest{Cents: 5} })
}

func RequestFromOutside(ctx context.Context, ledger ledgerpb.LedgerClient, in *ledgerpb.TransferRequest) error {
	return transfer(ctx, ledger, func() *ledgerpb.TransferRequest { return in })
}

func Connect(ctx context.Context, ledger ledgerconnect.LedgerClient) error {
	return pace.Retry(ctx, 3, func() error {
		_, err := ledger.Transfer(ctx, connect.NewRequest(&ledgerpb.TransferRequest{Cents: 5})) // want `^idempotencykey: .*no IdempotencyKey`
		return err
	})
}

func ConnectKeyInHeader(ctx context.Context, ledger ledgerconnect.LedgerClient) error {
	req := connect.NewRequest(&ledgerpb.TransferRequest{Cents: 5})
	req.Header().Set("Idempotency-Key", uuid.NewString())
	return pace.Retry(ctx, 3, func() error {
		_, err := ledger.Transfer(ctx, req)
		return err
	})
}

func StripeKeyOfEachCall(ctx context.Context, payments *stripe.Client) error {
	return pace.Retry(ctx, 3, func() error {
		_, err := payments.V1Refunds.Create(ctx, &stripe.RefundCreateParams{Charge: stripe.String("ch_7")}) // want `^idempotencykey: .*new IdempotencyKey`
		return err
	})
}

func StripeKeySetOnce(ctx context.Context, payments *stripe.Client, order string) error {
	params := &stripe.RefundCreateParams{Charge: stripe.String("ch_7")}
	params.SetIdempotencyKey("refund-" + order)
	return pace.Retry(ctx, 3, func() error {
		_, err := payments.V1Refunds.Create(ctx, params)
		return err
	})
}

func NewKeyEachDelivery(ctx context.Context, queue *sqs.Client, name *string) error {
	for {
		batch, err := queue.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{QueueUrl: name})
		if err != nil {
			return err
		}
		for _, message := range batch.Messages {
			if post(ctx, payouts, []byte(*message.Body), map[string]string{"Idempotency-Key": uuid.NewString()}) == nil { // want `^idempotencykey: .*new Idempotency-Key`
				queue.DeleteMessage(ctx, &sqs.DeleteMessageInput{QueueUrl: name, ReceiptHandle: message.ReceiptHandle})
			}
		}
	}
}
