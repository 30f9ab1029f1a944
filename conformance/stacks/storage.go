package stacks

import (
	"context"
	"os"

	"cloud.google.com/go/storage"
	"github.com/googleapis/gax-go/v2"
	"google.golang.org/api/option"
)

func readAttributes(ctx context.Context, addr string, options ...storage.RetryOption) error {
	// With an emulator named, the client looks for no credentials and asks no metadata server.
	if err := os.Setenv("STORAGE_EMULATOR_HOST", addr); err != nil {
		return err
	}
	client, err := storage.NewClient(ctx, option.WithEndpoint("http://"+addr+"/storage/v1/"))
	if err != nil {
		return err
	}
	defer client.Close()
	options = append(options, storage.WithBackoff(gax.Backoff{Initial: pause, Max: pause}))
	_, err = client.Bucket("orders").Object("today").Retryer(options...).Attrs(ctx)
	return err
}

// StorageDefault keeps the client's policy, which has no count.
func StorageDefault(ctx context.Context, addr string) error {
	return readAttributes(ctx, addr)
}

// StorageMaxAttempts sets a number of attempts.
func StorageMaxAttempts(ctx context.Context, addr string) error {
	return readAttributes(ctx, addr, storage.WithMaxAttempts(3))
}

// StorageOff switches retries off.
func StorageOff(ctx context.Context, addr string) error {
	return readAttributes(ctx, addr, storage.WithPolicy(storage.RetryNever))
}
