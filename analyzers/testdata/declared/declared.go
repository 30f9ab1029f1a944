// Package declared gets its verdicts from the declarations in its settings.
package declared

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"

	"example.com/fixtures/declared/platform"
	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const bank = "https://bank.example.com/v1"

func post(ctx context.Context, path string, headers map[string]string) error {
	return web.Send(ctx, http.MethodPost, bank+path, strings.NewReader("cents=5"), headers)
}

func HelperRetries(ctx context.Context) error {
	return platform.Persist(ctx, func(ctx context.Context) error { return post(ctx, "/payouts", nil) }) // want `^idempotencykey: .*4 times`
}

func HelperWithoutJitter(policy *platform.Policy) error {
	return policy.Do(func() error { return web.Load(bank) }) // want `^retryjitter: `
}

func ClientRetries(ctx context.Context, mailer *platform.Mailer) error {
	return pace.Retry(ctx, 3, func() error { return mailer.Deliver(ctx, "ops") }) // want `^retrystorm: .*3 x 5 = 15`
}

func ClientIsRemote(ctx context.Context, mailer *platform.Mailer) error {
	return mailer.Deliver(context.Background(), "ops") // want `^deadlinereset: `
}

func KeyHeader(ctx context.Context, id string) error {
	return pace.Retry(ctx, 3, func() error { return post(ctx, "/payouts", map[string]string{"x-once": id}) })
}

func KeyHeaderNewEachTime(ctx context.Context) error {
	return pace.Retry(ctx, 3, func() error { return post(ctx, "/payouts", map[string]string{"X-Once": uuid.NewString()}) }) // want `^idempotencykey: .*new X-Once`
}

func ServesKeyHeader(w http.ResponseWriter, r *http.Request, keys *redis.Client) {
	keys.SetNX(r.Context(), r.Header.Get("X-Once"), 1, 0) // want `^idempotencystore: .*no expiry`
}

func Estimate(ctx context.Context) error {
	return pace.Retry(ctx, 3, func() error { return post(ctx, "/estimates", nil) })
}

func PathOnlyStartsAlike(ctx context.Context) error {
	return pace.Retry(ctx, 3, func() error { return post(ctx, "/estimates-orders", nil) }) // want `^idempotencykey: `
}

func Appraise(ctx context.Context) error {
	return pace.Retry(ctx, 3, func() error { return post(ctx, "/appraisals", nil) })
}

func ConnectionAddsDeadline(addr string) (*ledgerpb.Reply, error) {
	conn, err := platform.Dial(addr)
	if err != nil {
		return nil, err
	}
	return ledgerpb.NewLedgerClient(conn).Balance(context.Background(), &ledgerpb.BalanceRequest{})
}

func pay(client *http.Client) error {
	return pace.Retry(context.Background(), 3, func() error {
		_, err := client.Post(bank+"/payouts", "text/plain", strings.NewReader("cents=5")) // want `^httpdeadline: `
		return err
	})
}

func ClientAddsBoth() error { return pay(platform.Client()) }

// TransportAddsOnlyKey is the one caller for which pay has no deadline.
func TransportAddsOnlyKey() error {
	return pay(&http.Client{Transport: platform.Transport()})
}

func TransportUnderTimeout() error {
	return pay(&http.Client{Transport: platform.Transport(), Timeout: time.Second})
}
