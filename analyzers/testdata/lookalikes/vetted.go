package lookalikes

import (
	"context"
	"math/rand/v2"
	"net/http"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

// A flag library sets the variable through its address.
var (
	patience     time.Duration
	PatienceFlag = struct{ Destination *time.Duration }{&patience}
)

func Patient(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return web.Get(ctx, url)
}

// The plain sleep is only for a context that cannot end.
func Considerate(ctx context.Context, url string) (err error) {
	for range 3 {
		if err = web.Get(ctx, url); err == nil {
			break
		}
		pause := time.Second + rand.N(time.Second)
		if ctx.Done() == nil {
			time.Sleep(pause)
		} else if err := pace.For(ctx, pause); err != nil {
			return err
		}
	}
	return err
}

func bodiless(req *http.Request) bool {
	if req.Body != nil && req.Body != http.NoBody {
		return false
	}
	return true
}

// A request with a body is sent once.
func Vetted(req *http.Request) (err error) {
	if !bodiless(req) {
		return web.Do(web.Client, req)
	}
	for attempt := range 3 {
		if err = web.Do(web.Client, req); err == nil || pace.Wait(req.Context(), attempt) != nil {
			break
		}
	}
	return err
}
