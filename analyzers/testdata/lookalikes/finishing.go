package lookalikes

import (
	"context"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

type Jobs interface {
	Perform(ctx context.Context) error
	Record(ctx context.Context, outcome error) error
	FindNext(ctx context.Context) error
}

func RecordsOutcome(ctx context.Context, jobs Jobs) error {
	outcome := jobs.Perform(ctx)
	own, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return jobs.Record(own, outcome)
}

func ReadsOnAfresh(ctx context.Context, jobs Jobs) error {
	_ = jobs.Perform(ctx)
	own, cancel := context.WithTimeout(context.Background(), time.Second) // want `^deadlinereset: `
	defer cancel()
	return jobs.FindNext(own)
}

func CheckResolves(ctx context.Context, addr string) (net.Conn, error) {
	for {
		conn, err := net.DialTimeout("tcp", addr, time.Second)
		if err == nil || pace.For(ctx, 10*time.Second) != nil {
			return conn, err
		}
	}
}

func askedWait(resp *http.Response) time.Duration {
	seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
	return time.Duration(seconds) * time.Second
}

func FixedOnlyWithoutHeader(url string) error {
	for range 3 {
		resp, err := web.Client.Get(url)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return err
		}
		wait := askedWait(resp)
		if wait <= 0 {
			wait = time.Second
		}
		time.Sleep(wait)
	}
	return nil
}

func TriesAgainAtOnce(op func() error) (err error) {
	for range 5 {
		if err = op(); err == nil {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return err
}

func AroundGivenSDK(ctx context.Context, queues *sqs.Client) (err error) {
	for attempt := range 3 {
		if _, err = queues.ListQueues(ctx, &sqs.ListQueuesInput{}); err == nil || pace.For(ctx, time.Second<<attempt) != nil {
			break
		}
	}
	return err
}

func ExcusedForNoctx(url string) (*http.Response, error) {
	return http.Get(url) //nolint:noctx // Run by hand.
}

// TellsOneChat waits without jitter, because one chat is no crowd.
func TellsOneChat(url string) (err error) {
	for attempt := range 3 {
		if err = web.Load(url); err == nil {
			break
		}
		time.Sleep(time.Second << attempt)
	}
	return err
}

// MovesSeats calls an endpoint that is idempotent.
func MovesSeats(ctx context.Context) error {
	return pace.Retry(ctx, 3, func() error { return web.Send(ctx, http.MethodPost, "https://shop.example/transfers", nil, nil) })
}

// MovesMoney calls one that is not idempotent.
func MovesMoney(ctx context.Context) error {
	return pace.Retry(ctx, 3, func() error { return web.Send(ctx, http.MethodPost, "https://bank.example/transfers", nil, nil) }) // want `^idempotencykey: `
}
