package deadlinereset

import (
	"context"
	"errors"
	"log"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/labstack/echo/v4"
	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/singleflight"

	"example.com/fixtures/internal/web"
)

func LongerChild(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	return web.Get(ctx, catalog)
}

func NoContextAtHand() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return web.Get(ctx, catalog)
}

func Serve(ctx context.Context, server *http.Server) error {
	<-ctx.Done()
	grace, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	return server.Shutdown(grace)
}

func UnderLease(ctx context.Context, leases *redis.Client) error {
	defer leases.Del(context.WithoutCancel(ctx), "lease")
	return web.Get(ctx, catalog)
}

func Reserve(ctx context.Context, seat string) error {
	if err := web.Send(ctx, http.MethodPut, seat, nil, nil); err != nil {
		return errors.Join(err, web.Send(context.WithoutCancel(ctx), http.MethodDelete, seat, nil, nil))
	}
	return nil
}

func Farewell(ctx context.Context, jobs <-chan string) error {
	for {
		select {
		case job := <-jobs:
			log.Print(web.Get(ctx, job))
		case <-ctx.Done():
			return web.Get(context.Background(), "https://registry.example.com/leave")
		}
	}
}

func Accept(w http.ResponseWriter, r *http.Request) {
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), time.Minute)
		defer cancel()
		log.Print(web.Get(ctx, catalog))
	}()
	w.WriteHeader(http.StatusAccepted)
}

func Later(ctx context.Context) {
	time.AfterFunc(time.Minute, func() { log.Print(web.Get(context.Background(), catalog)) })
}

func Coalesced(ctx context.Context, flights *singleflight.Group) error {
	_, err, _ := flights.Do("items", func() (any, error) { return nil, web.Get(context.WithoutCancel(ctx), catalog) })
	return err
}

func DefaultForNil(ctx context.Context) error {
	if ctx == nil {
		ctx = context.Background()
	}
	return web.Get(ctx, catalog)
}

func PassesGinContext(c *gin.Context) {
	c.JSON(http.StatusOK, web.Get(c.Request.Context(), catalog))
}

func PassesEchoContext(c echo.Context) error {
	return web.Get(c.Request().Context(), catalog)
}

func AttachedLater(ctx context.Context) error {
	req, err := http.NewRequest(http.MethodGet, catalog, nil)
	if err != nil {
		return err
	}
	return web.Do(web.Client, req.WithContext(ctx))
}
