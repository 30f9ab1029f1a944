package deadlineexpired

import (
	"context"
	"errors"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"example.com/fixtures/internal/web"
)

func LeaveOnLiveContext(ctx context.Context) error {
	<-ctx.Done()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	return web.Send(ctx, http.MethodDelete, registry, nil, nil)
}

func MayBeDone(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		time.Sleep(time.Minute)
		cancel()
	}()
	return web.Get(ctx, registry)
}

func ParentAfterGroup(ctx context.Context) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return web.Get(groupCtx, registry) })
	return errors.Join(group.Wait(), web.Get(ctx, registry))
}

func ParentAfterChildEnds(ctx context.Context) error {
	pause, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	<-pause.Done()
	return web.Get(ctx, registry)
}

func DeferredInOrder(ctx context.Context, leases *redis.Client) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	defer leases.Del(ctx, "lease")
	return web.Get(ctx, registry)
}

func OneForEachItem(ctx context.Context, urls []string) {
	for _, url := range urls {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		log.Print(web.Get(ctx, url))
		cancel()
	}
}

func ZeroMeansNone(ctx context.Context) error {
	var opts options
	if opts.limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, opts.limit)
		defer cancel()
	}
	return web.Get(ctx, registry)
}

// Dial may end its context, since a connection outlives it.
func Dial(ctx context.Context, addr string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return new(net.Dialer).DialContext(ctx, "tcp", addr)
}

func StopsWhenDone(ctx context.Context, ticks <-chan time.Time) {
	for running := true; running; {
		select {
		case <-ticks:
		case <-ctx.Done():
			running = false
		}
		if running {
			log.Print(web.Get(ctx, registry))
		}
	}
}
