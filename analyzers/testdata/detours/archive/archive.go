// Package archive reads files, of which only some are remote.
package archive

import (
	"context"
	"net/http"
	"os"
	"strings"

	"example.com/fixtures/internal/web"
)

func Restore(ctx context.Context, name string, missing bool) error {
	if !missing {
		return nil
	}
	return Open(ctx, name)
}

func Open(ctx context.Context, name string) error {
	if strings.HasPrefix(name, "https://") {
		return web.Via(ctx, http.DefaultClient, name)
	}
	_, err := os.Stat(name)
	return err
}

func Download(ctx context.Context, url string) error {
	if url == "" {
		return os.ErrInvalid
	}
	return web.Via(ctx, http.DefaultClient, url)
}
