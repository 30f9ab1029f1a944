package lookalikes

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"google.golang.org/grpc"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

type coded struct{ code string }

func (c *coded) Error() string { return c.code }

func getCoded(url string) error {
	resp, err := web.Client.Get(url)
	if err != nil {
		return &coded{}
	}
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("no prices: %w", &coded{strconv.Itoa(resp.StatusCode)})
	}
	return nil
}

func soundsTransient(err error) bool {
	for _, word := range []string{"reset", "timeout", "unavailable"} {
		if strings.Contains(strings.ToLower(err.Error()), word) {
			return true
		}
	}
	return false
}

func JudgesByText(url string, retries int) (err error) {
	for attempt := 0; attempt <= retries; attempt++ {
		if err = getCoded(url); err == nil || !soundsTransient(err) || pace.Wait(context.Background(), attempt) != nil {
			break
		}
	}
	return err
}

func getThrice(ctx context.Context, url string) error {
	if pace.Retry(ctx, 3, func() error { return web.Get(ctx, url) }) != nil {
		return &coded{}
	}
	return nil
}

func OnceMoreAfterOneCode(ctx context.Context, url string) (err error) {
	for range 2 {
		err = getThrice(ctx, url)
		if c, ok := errors.AsType[*coded](err); !ok || c.code != strconv.Itoa(http.StatusUnauthorized) {
			break
		}
	}
	return err
}

func SignalsWhenReachable(addr string, ready chan<- error) {
	conn, _ := grpc.NewClient(addr)
	go func() {
		_, err := ledgerpb.NewLedgerClient(conn).Balance(context.Background(), &ledgerpb.BalanceRequest{}, grpc.WaitForReady(true))
		ready <- err
	}()
}
