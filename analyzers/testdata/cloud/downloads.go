package cloud

import (
	"context"

	"cloud.google.com/go/storage"
)

type Feed struct{ reader *storage.Reader }

// The object is read long after the caller's context has ended.
func (f *Feed) Attach(_ context.Context, object *storage.ObjectHandle) error {
	reader, err := object.NewReader(context.Background())
	f.reader = reader
	return err
}

func Describe(_ context.Context, object *storage.ObjectHandle) (*storage.ObjectAttrs, error) {
	return object.Attrs(context.Background()) // want `^deadlinereset: `
}
