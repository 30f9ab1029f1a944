package cloud

import (
	"context"
	"log"
	"math/rand/v2"
	"time"

	"cloud.google.com/go/storage"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob"
)

func fiveTimes(ctx context.Context, op func() error) error {
	for attempt := 1; ; attempt++ {
		if err := op(); err == nil || attempt == 5 {
			return err
		}
		select {
		case <-time.After(rand.N(time.Second << attempt)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func deleteBlob(ctx context.Context, retries int32) error {
	options := &azblob.ClientOptions{ClientOptions: azcore.ClientOptions{Retry: policy.RetryOptions{MaxRetries: retries}}}
	blobs, err := azblob.NewClientWithNoCredential("https://blobs.example.com", options)
	if err != nil {
		return err
	}
	return fiveTimes(ctx, func() error {
		_, err := blobs.DeleteBlob(ctx, "reports", "7", nil)
		return err
	})
}

func AzureZeroIsDefault(ctx context.Context) error {
	return deleteBlob(ctx, 0) // want `^retrystorm: .*5 x 4 = 20`
}

func AzureSwitchedOff(ctx context.Context) error { return deleteBlob(ctx, -1) }

func attributes(ctx context.Context, object *storage.ObjectHandle) error {
	return fiveTimes(ctx, func() error {
		_, err := object.Attrs(ctx)
		return err
	})
}

func report(ctx context.Context) *storage.ObjectHandle {
	client, err := storage.NewClient(ctx)
	if err != nil {
		log.Fatal(err)
	}
	return client.Bucket("reports").Object("7")
}

func Storage(ctx context.Context) error {
	return attributes(ctx, report(ctx)) // want `^retrystorm: .*5 x n`
}

func StorageCounted(ctx context.Context) error {
	return attributes(ctx, report(ctx).Retryer(storage.WithMaxAttempts(2))) // want `^retrystorm: .*5 x 2 = 10`
}

func StorageSwitchedOff(ctx context.Context) error {
	return attributes(ctx, report(ctx).Retryer(storage.WithPolicy(storage.RetryNever)))
}

func StorageSwitchedOffOnClient(ctx context.Context) error {
	client, err := storage.NewClient(ctx)
	if err != nil {
		return err
	}
	client.SetRetry(storage.WithPolicy(storage.RetryNever))
	return attributes(ctx, client.Bucket("reports").Object("7"))
}
