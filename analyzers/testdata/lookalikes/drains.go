package lookalikes

import (
	"context"
	"database/sql"
	"net/http"
	"os"
	"os/signal"
	"sync"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/web"
)

// The wait begins when the context has ended, so that the worker can finish.
func RunUntilDrained(ctx context.Context, urls chan string) {
	var workers sync.WaitGroup
	workers.Go(func() {
		for url := range urls {
			_ = web.Get(context.Background(), url)
		}
	})
	<-ctx.Done()
	close(urls)
	workers.Wait()
}

func AfterSignal(context.Context) error {
	quit := make(chan os.Signal, 1)
	signal.Notify(quit, os.Interrupt)
	<-quit
	return web.Get(context.Background(), depot+"/gone")
}

// Follower keeps a stream and a transaction beyond the calls that open them.
type Follower struct {
	end context.CancelFunc
	tx  *sql.Tx
}

func (f *Follower) Follow(_ context.Context, ledger ledgerpb.LedgerClient) (any, error) {
	ctx, cancel := context.WithCancel(context.Background())
	f.end = cancel
	return ledger.Changes(ctx, nil)
}

func (f *Follower) Prepare(_ context.Context, db *sql.DB) (err error) {
	f.tx, err = db.BeginTx(context.Background(), nil)
	return err
}

func recordEnd(context.Context) { _ = web.Get(context.Background(), depot+"/ended") }

// The job's end is recorded even if it was cancelled.
func Job(ctx context.Context) error {
	defer func() { recordEnd(ctx) }()
	return web.Get(ctx, depot)
}

func Metered(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r)
		_ = web.Get(context.Background(), depot+"/served")
	})
}

// The context is also that of the goroutine, which goes on after the answer.
func BeginLogin(http.ResponseWriter, *http.Request) {
	ctx := context.Background()
	_ = web.Get(ctx, depot+"/login")
	go func() { _ = web.Get(ctx, depot+"/login/result") }()
}
