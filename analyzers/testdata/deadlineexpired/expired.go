package deadlineexpired

import (
	"context"
	"database/sql"
	"net/http"
	"os"
	"os/signal"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/web"
)

const registry = "https://registry.example.com/members/7"

func LeaveAfterDone(ctx context.Context) error {
	<-ctx.Done()
	return web.Send(ctx, http.MethodDelete, registry, nil, nil) // want `^deadlineexpired: `
}

func ReportUnderErr(ctx context.Context, db *sql.DB) error {
	if ctx.Err() != nil {
		_, err := db.ExecContext(ctx, "UPDATE jobs SET state = 'abandoned'") // want `^deadlineexpired: `
		return err
	}
	return nil
}

func StopOnSignal(server *http.Server) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	<-ctx.Done()
	grace, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return server.Shutdown(grace) // want `^deadlineexpired: `
}

func AfterCancel(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	err := web.Get(ctx, registry)
	cancel()
	if err != nil {
		return err
	}
	_, err = ledger.Balance(ctx, &ledgerpb.BalanceRequest{}) // want `^deadlineexpired: .*cancelled`
	return err
}

func AfterGroup(ctx context.Context, cache *redis.Client) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return web.Get(ctx, registry) })
	if err := group.Wait(); err != nil {
		return err
	}
	return cache.Incr(ctx, "rounds").Err() // want `^deadlineexpired: .*errgroup`
}

// DeferredTooEarly runs its deferred calls last to first, so cancel comes before Del.
func DeferredTooEarly(ctx context.Context, leases *redis.Client) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer leases.Del(ctx, "lease") // want `^deadlineexpired: `
	defer cancel()
	return web.Get(ctx, registry)
}

type options struct{ limit time.Duration }

func UnsetTimeout(ctx context.Context) error {
	var opts options
	ctx, cancel := context.WithTimeout(ctx, opts.limit)
	defer cancel()
	return web.Get(ctx, registry) // want `^deadlineexpired: .*zero`
}

func OpenChanges(ctx context.Context, ledger ledgerpb.LedgerClient) (grpc.ServerStreamingClient[ledgerpb.Reply], error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return ledger.Changes(ctx, &ledgerpb.BalanceRequest{}) // want `^deadlineexpired: .*goes on using`
}

func Tokens(ctx context.Context, credentials *clientcredentials.Config) oauth2.TokenSource {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return credentials.TokenSource(ctx) // want `^deadlineexpired: .*goes on using`
}

// The list is still empty in the first pass, so only a later one shows the call.
func ReserveRooms(ctx context.Context, leases *redis.Client, rooms []string) error {
	var taken []string
	for _, room := range rooms {
		if leases.SetNX(ctx, room, 1, time.Minute).Val() {
			taken = append(taken, room)
		}
		if ctx.Err() != nil {
			for _, room := range taken {
				leases.Del(ctx, room) // want `^deadlineexpired: `
			}
			return ctx.Err()
		}
	}
	return nil
}
