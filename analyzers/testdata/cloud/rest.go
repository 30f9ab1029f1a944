package cloud

import (
	"context"
	"time"

	storage "google.golang.org/api/storage/v1"
)

func Bucket(ctx context.Context, service *storage.Service) (bucket *storage.Bucket, err error) {
	for range 5 {
		if bucket, err = service.Buckets.Get("reports").Context(ctx).Do(); err == nil {
			break
		}
		time.Sleep(time.Second) // want `^retryjitter: BucketsGet in Bucket` `^retrycancel: `
	}
	return bucket, err
}
