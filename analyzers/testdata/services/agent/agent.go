// Package agent is a daemon as teams write them. It has no mistake.
package agent

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/go-resty/resty/v2"
	"github.com/googleapis/gax-go/v2"
	grpcretry "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/redis/go-redis/v9"
	"github.com/twitchtv/twirp"
	"google.golang.org/grpc"
	"k8s.io/apimachinery/pkg/util/wait"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/ledgertwirp"
	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

type Agent struct {
	ledger ledgerpb.LedgerClient
	cache  *redis.Client
	db     *sql.DB
	http   *http.Client
	stop   chan struct{}
	closed atomic.Bool
	sleep  func(context.Context, time.Duration) error

	mu    sync.Mutex
	token string
}

func New(conn *grpc.ClientConn, cache *redis.Client, db *sql.DB) *Agent {
	a := &Agent{ledger: ledgerpb.NewLedgerClient(conn), cache: cache, db: db, http: &http.Client{}, stop: make(chan struct{}), sleep: pace.For}
	a.http.Timeout = 30 * time.Second
	return a
}

func (a *Agent) Follow(ctx context.Context) {
	for failures := 0; ctx.Err() == nil; failures++ {
		stream, err := a.ledger.Changes(ctx, &ledgerpb.BalanceRequest{})
		for err == nil {
			if _, err = stream.Recv(); err == nil {
				failures = 0
			}
		}
		if a.sleep(ctx, pace.Delay(failures)) != nil {
			return
		}
	}
}

func (a *Agent) Report(url string) {
	ticker := time.NewTicker(time.Minute)
	defer ticker.Stop()
	for {
		select {
		case <-a.stop:
			return
		case <-ticker.C:
		}
		resp, err := a.http.Post(url, "text/plain", strings.NewReader("alive"))
		if err != nil {
			log.Print(err)
			continue
		}
		resp.Body.Close()
	}
}

func (a *Agent) Drain(ctx context.Context) error {
	for !a.closed.Load() {
		job, err := a.cache.BLPop(ctx, 5*time.Second, "jobs").Result()
		if errors.Is(err, redis.Nil) {
			continue
		}
		if err != nil {
			return err
		}
		log.Print(job)
	}
	return nil
}

func (a *Agent) Purge(ctx context.Context) error {
	for {
		result, err := a.db.ExecContext(ctx, "DELETE FROM events WHERE expired LIMIT 1000")
		if err != nil {
			return err
		}
		if n, _ := result.RowsAffected(); n == 0 {
			return nil
		}
	}
}

func (a *Agent) Keys(ctx context.Context) (all []string, err error) {
	for cursor := uint64(0); ; {
		var keys []string
		if keys, cursor, err = a.cache.Scan(ctx, cursor, "*", 100).Result(); err != nil || cursor == 0 {
			return append(all, keys...), err
		}
		all = append(all, keys...)
	}
}

func (a *Agent) Redirects(url string) (*http.Response, error) {
	for range 10 {
		resp, err := a.http.Get(url)
		if err != nil || resp.StatusCode != http.StatusFound {
			return resp, err
		}
		url = resp.Header.Get("Location")
	}
	return nil, errors.New("too many redirects")
}

func (a *Agent) Upload(ctx context.Context, url string, file io.Reader) error {
	chunk := make([]byte, 1<<20)
	for offset := 0; ; {
		n, err := io.ReadFull(file, chunk)
		if n == 0 {
			return err
		}
		headers := map[string]string{"Content-Range": fmt.Sprintf("bytes %d-%d/*", offset, offset+n-1)}
		if err := pace.Retry(ctx, 3, func() error { return web.Send(ctx, http.MethodPatch, url, bytes.NewReader(chunk[:n]), headers) }); err != nil {
			return err
		}
		offset += n
	}
}

func (a *Agent) Authorized(ctx context.Context, url string, renewed bool) (*http.Response, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader("cents=5"))
	a.mu.Lock()
	req.Header.Set("Authorization", a.token)
	a.mu.Unlock()
	resp, err := a.http.Do(req)
	if err != nil || resp.StatusCode != http.StatusUnauthorized || renewed {
		return resp, err
	}
	if err := a.signIn(ctx); err != nil {
		return nil, err
	}
	return a.Authorized(ctx, url, true)
}

func (a *Agent) signIn(ctx context.Context) error {
	token, err := a.cache.Get(ctx, "token").Result()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.token = token
	return err
}

func (a *Agent) Hedged(ctx context.Context, url string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	results := make(chan error, 2)
	for range 2 {
		go func() { results <- web.Get(ctx, url) }()
	}
	return <-results
}

func (a *Agent) Measure(url string) (failures int) {
	for range 100 {
		if web.Load(url) != nil {
			failures++
		}
	}
	return failures
}

func (a *Agent) Rotate(ctx context.Context, servers []string) (err error) {
	for i := range 2 * len(servers) {
		if err = web.Get(ctx, servers[i%len(servers)]); err == nil || ctx.Err() != nil {
			break
		}
	}
	return err
}

func (a *Agent) RandomServer(ctx context.Context, servers []string) (err error) {
	for range 3 {
		if err = web.Get(ctx, servers[rand.IntN(len(servers))]); err == nil || ctx.Err() != nil {
			break
		}
	}
	return err
}

func (a *Agent) NewCode(ctx context.Context) (code string, err error) {
	for range 5 {
		code = strconv.Itoa(rand.IntN(1e6))
		if _, err = a.db.ExecContext(ctx, "INSERT INTO codes VALUES ($1)", code); err == nil {
			break
		}
	}
	return code, err
}

func (a *Agent) JitterFromClock(url string) {
	for attempt := 0; attempt < 3 && web.Load(url) != nil; attempt++ {
		time.Sleep(time.Second + time.Duration(time.Now().UnixNano()%1000)*time.Millisecond)
	}
}

func (a *Agent) Schedule(url string) (err error) {
	for _, base := range []time.Duration{time.Second, 5 * time.Second, time.Minute} {
		if err = web.Load(url); err == nil {
			break
		}
		time.Sleep(wait.Jitter(base, 0))
	}
	return err
}

func (a *Agent) PausesFirst(ctx context.Context, url string) (err error) {
	var delay time.Duration
	for attempt := range 5 {
		if err := pace.For(ctx, delay); err != nil {
			return err
		}
		if err = web.Get(ctx, url); err == nil {
			break
		}
		delay = pace.Delay(attempt)
	}
	return err
}

func (a *Agent) ReusesTimer(ctx context.Context, url string) error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for attempt := range 5 {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-timer.C:
		}
		if web.Get(ctx, url) == nil {
			return nil
		}
		timer.Reset(pace.Delay(attempt))
	}
	return errors.New("down")
}

func (a *Agent) OptionalLimit(ctx context.Context, url string, limit time.Duration) error {
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	for web.Get(ctx, url) != nil {
		select {
		case <-time.After(pace.Delay(3)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (a *Agent) ReopensFile(ctx context.Context, url, name string) error {
	return pace.Retry(ctx, 3, func() error {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		return web.Send(ctx, http.MethodPut, url, file, nil)
	})
}

func (a *Agent) RefillsBuffer(ctx context.Context, url string, cents int) error {
	var body bytes.Buffer
	return pace.Retry(ctx, 3, func() error {
		fmt.Fprintf(&body, "cents=%d", cents)
		return web.Send(ctx, http.MethodPut, url, &body, nil)
	})
}

func (a *Agent) StandardClientWithTimeout(url string) (*http.Response, error) {
	retrying := retryablehttp.NewClient()
	retrying.Backoff = retryablehttp.RateLimitLinearJitterBackoff
	client := retrying.StandardClient()
	client.Timeout = time.Minute
	return client.Get(url)
}

func (a *Agent) RestyRequestDeadline(url string) (*resty.Response, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	request := resty.New().R()
	request.SetContext(ctx)
	return request.Get(url)
}

func (a *Agent) RestyClientField(url string) (*resty.Response, error) {
	client := resty.New()
	client.GetClient().Timeout = time.Minute
	return client.R().Get(url)
}

func (a *Agent) RestyHeaderField(ctx context.Context, url, id string) (*resty.Response, error) {
	request := resty.New().SetRetryCount(2).R().SetContext(ctx)
	request.Header.Set("Idempotency-Key", id)
	return request.Post(url)
}

func (a *Agent) RestyManyHeaders(ctx context.Context, url, id string) (*resty.Response, error) {
	return resty.New().SetRetryCount(2).R().SetContext(ctx).SetHeaderMultiValues(map[string][]string{"Idempotency-Key": {id}}).Post(url)
}

func (a *Agent) RestyKeyInQuery(ctx context.Context, url, id string) (*resty.Response, error) {
	return resty.New().SetRetryCount(2).R().SetContext(ctx).SetQueryParam("idempotency_key", id).Post(url)
}

func (a *Agent) FailsafeWithTimeout(url string) error {
	policy := retrypolicy.NewBuilder[any]().WithMaxRetries(-1).WithMaxDuration(time.Minute).WithRandomDelay(time.Second, 2*time.Second).Build()
	return failsafe.With(policy).Run(func() error { return web.Load(url) })
}

func (a *Agent) GaxWithTimeout(url string) error {
	always := gax.WithRetry(func() gax.Retryer { return gax.OnErrorFunc(gax.Backoff{}, func(error) bool { return true }) })
	return gax.Invoke(context.Background(), func(ctx context.Context, _ gax.CallSettings) error {
		return web.Via(ctx, http.DefaultClient, url)
	}, always, gax.WithTimeout(time.Minute))
}

func (a *Agent) PerRetryTimeout(addr string) (*ledgerpb.Reply, error) {
	retries := grpcretry.UnaryClientInterceptor(grpcretry.WithMax(3), grpcretry.WithPerRetryTimeout(time.Second))
	conn, err := grpc.NewClient(addr, grpc.WithUnaryInterceptor(retries))
	if err != nil {
		return nil, err
	}
	return ledgerpb.NewLedgerClient(conn).Balance(context.Background(), &ledgerpb.BalanceRequest{})
}

func (a *Agent) InterceptorDisabledForCall(ctx context.Context, addr string) error {
	conn, err := grpc.NewClient(addr, grpc.WithUnaryInterceptor(grpcretry.UnaryClientInterceptor(grpcretry.WithMax(3))))
	if err != nil {
		return err
	}
	return pace.Retry(ctx, 3, func() error {
		_, err := ledgerpb.NewLedgerClient(conn).Balance(ctx, &ledgerpb.BalanceRequest{}, grpcretry.Disable())
		return err
	})
}

func (a *Agent) RedisMissIsNotRetriedInside(ctx context.Context, addr string) error {
	cache := redis.NewClient(&redis.Options{Addr: addr})
	for attempt := 1; ; attempt++ {
		if err := cache.Get(ctx, "result").Err(); err != redis.Nil || attempt == 5 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}

func (a *Agent) TwirpCode(ctx context.Context, url string) error {
	ledger := ledgertwirp.NewLedgerJSONClient(url, web.Client)
	for attempt := 1; ; attempt++ {
		_, err := ledger.Balance(ctx, &ledgerpb.BalanceRequest{})
		if failure, ok := err.(twirp.Error); !ok || failure.Code() != twirp.Unavailable || attempt == 5 || pace.Wait(ctx, attempt) != nil {
			return err
		}
	}
}
