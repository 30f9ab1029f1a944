package lookalikes

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/lookalikes/watch"
)

func purgeOne(ctx context.Context, db *sql.DB) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	return tx.Commit()
}

func PurgesBatch(ctx context.Context, db *sql.DB, report func(context.Context)) (err error) {
	for range 100 {
		if failure := purgeOne(ctx, db); failure != nil {
			err = errors.Join(err, failure)
			continue
		}
		report(ctx)
	}
	return err
}

type queueLister interface {
	ListQueues(context.Context, *sqs.ListQueuesInput, ...func(*sqs.Options)) (*sqs.ListQueuesOutput, error)
}

func NewLister(options sqs.Options) queueLister { return sqs.New(options) }

func ThroughOwnInterface(ctx context.Context, queues queueLister) (err error) {
	for attempt := range 3 {
		if _, err = queues.ListQueues(ctx, nil); err == nil || pace.For(ctx, time.Second<<attempt) != nil {
			break
		}
	}
	return err
}

// The mistake is in package watch, which alone can mend it.
func WatchesUntilDone(ctx context.Context, db *sql.DB) error { return watch.Until(ctx, db) }
