// Package wiring builds the workers, and calls none of their methods.
package wiring

import (
	"context"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/hashicorp/go-retryablehttp"

	"example.com/fixtures/retrycontract/worker"
)

func Plain() *worker.Worker { return worker.New(&http.Client{Timeout: time.Second}) }

func Retrying() *worker.Worker {
	client := retryablehttp.NewClient()
	client.Backoff = retryablehttp.LinearJitterBackoff
	return worker.New(client.StandardClient()) // want `sends=2 of Refresh is broken as it is wired here: GET in get can be sent 5 times \(5 by retryablehttp`
}

// With leaves the proof to its callers.
func With(client *http.Client) *worker.Worker { return worker.New(client) }

type queue struct{ client *sqs.Client }

func (q queue) Load(ctx context.Context) error {
	_, err := q.client.ListQueues(ctx, &sqs.ListQueuesInput{})
	return err
}

func Literal() *worker.Syncer {
	return &worker.Syncer{Source: queue{sqs.New(sqs.Options{})}} // want `sends=1 of Sync is broken as it is wired here: .* \(3 by AWS SDK\)`
}

func LiteralWithoutRetries() *worker.Syncer {
	return &worker.Syncer{Source: queue{sqs.New(sqs.Options{RetryMaxAttempts: 1})}}
}
