package causes

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"golang.org/x/oauth2"

	"example.com/fixtures/internal/ledgerpb"
)

func CallsOnOneSDK(name string) error {
	queues := sqs.New(sqs.Options{Region: "eu-west-1"})
	if _, err := queues.GetQueueUrl(context.Background(), &sqs.GetQueueUrlInput{QueueName: &name}); err == nil { // want `^httpdeadline: `
		return nil
	}
	_, err := queues.CreateQueue(context.Background(), &sqs.CreateQueueInput{QueueName: &name})
	return err
}

func signIn(ctx context.Context, app *oauth2.Config, code string) error {
	_, err := app.Exchange(ctx, code)
	return err
}

func SignInFirst(app *oauth2.Config, code string) error {
	return signIn(context.Background(), app, code) // want `^httpdeadline: `
}

func SignInSecond(app *oauth2.Config, code string) error {
	return signIn(context.Background(), app, code)
}

func CallsOnOneService(ledger ledgerpb.LedgerClient, account string) (*ledgerpb.Reply, error) {
	if account == "" {
		return ledger.Balance(context.Background(), &ledgerpb.BalanceRequest{Account: "savings"}) // want `^grpcdeadline: `
	}
	return ledger.Balance(context.Background(), &ledgerpb.BalanceRequest{Account: account})
}

type Queues struct{ client *sqs.Client }

func NewQueues() *Queues { return &Queues{client: sqs.New(sqs.Options{Region: "eu-west-1"})} }

func (q *Queues) First() (*sqs.ListQueuesOutput, error) {
	return q.client.ListQueues(context.Background(), nil) // want `^httpdeadline: `
}

func (q *Queues) Second() (*sqs.ListQueuesOutput, error) {
	return q.client.ListQueues(context.Background(), nil)
}
