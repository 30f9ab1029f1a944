package lookalikes

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

type statusError struct{ code int }

func (e *statusError) Error() string { return http.StatusText(e.code) }

func askDepot(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, depot, nil)
	resp, err := web.Client.Do(req)
	if err == nil && resp.StatusCode != http.StatusOK {
		return &statusError{resp.StatusCode}
	}
	return err
}

func whileTransient(ctx context.Context, op func() error, code func(error) int) {
	for attempt := range 3 {
		err := op()
		if err == nil || code(err)/100 == 4 || pace.Wait(ctx, attempt) != nil {
			return
		}
	}
}

func codeIn(err error) int {
	var refused *statusError
	if errors.As(err, &refused) {
		return refused.code
	}
	return 0
}

func as[T error](err error) (found T, ok bool) {
	ok = errors.As(err, &found)
	return found, ok
}

func ThroughTypeParameter(ctx context.Context) {
	whileTransient(ctx, func() error { return askDepot(ctx) }, func(err error) int {
		if refused, ok := as[*statusError](err); ok {
			return refused.code
		}
		return 0
	})
}

func ThroughStandardWrapper(ctx context.Context) {
	whileTransient(ctx, func() error {
		if err := askDepot(ctx); err != nil {
			return &url.Error{Op: "Get", URL: depot, Err: err}
		}
		return nil
	}, codeIn)
}

func ThroughNumberedVerb(ctx context.Context) {
	whileTransient(ctx, func() error {
		if err := askDepot(ctx); err != nil {
			return fmt.Errorf("%[2]s: %[1]w", err, depot)
		}
		return nil
	}, codeIn)
}

var finalStatus = [600]bool{200: true, 400: true, 401: true, 403: true, 404: true, 422: true}

func ThroughTable(ctx context.Context) {
	for attempt := range 3 {
		if code := codeIn(askDepot(ctx)); code == 0 || finalStatus[code] || pace.Wait(ctx, attempt) != nil {
			return
		}
	}
}
