// Package watch uses a context that it has seen end, on a store that it cannot see to be remote.
package watch

import "context"

func Until(ctx context.Context, store interface{ PingContext(context.Context) error }) error {
	<-ctx.Done()
	return store.PingContext(ctx)
}
