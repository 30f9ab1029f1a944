// Package billing is the middle of the chain, and hides the retry below it.
package billing

import (
	"context"

	"example.com/fixtures/chain/transport"
)

func Invoice(ctx context.Context, id string) error {
	return fetch(ctx, "/invoices/"+id)
}

func fetch(ctx context.Context, path string) error {
	return transport.Get(ctx, "https://billing.example.com"+path)
}
