package idempotencystore

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/labstack/echo/v4"
	"github.com/redis/go-redis/v9"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/fixtures/internal/ledgerpb"
)

type Payments struct{ Keys *redis.Client }

func keyOf(r *http.Request) string { return "payment:" + r.Header.Get("Idempotency-Key") }

func (p *Payments) ReadThenWrite(w http.ResponseWriter, r *http.Request) {
	if p.Keys.Exists(r.Context(), keyOf(r)).Val() > 0 {
		w.WriteHeader(http.StatusConflict)
		return
	}
	p.Keys.Set(r.Context(), keyOf(r), "pending", time.Hour) // want `^idempotencystore: .*read and then a write`
}

func (p *Payments) NoExpiry(c *gin.Context) {
	if !p.Keys.SetNX(c, c.GetHeader("Idempotency-Key"), "pending", 0).Val() { // want `^idempotencystore: .*no expiry`
		c.Status(http.StatusConflict)
	}
}

func (p *Payments) ReplaysBlindly(c echo.Context) error {
	ctx, key := c.Request().Context(), keyOf(c.Request())
	if !p.Keys.SetNX(ctx, key, "", time.Hour).Val() {
		return c.String(http.StatusOK, p.Keys.Get(ctx, key).Val()) // want `^idempotencystore: .*without comparing`
	}
	return p.Keys.Set(ctx, key, "paid "+c.FormValue("cents"), time.Hour).Err()
}

func (p *Payments) ComparesPayload(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	digest := fmt.Sprintf("%x", sha256.Sum256(body))
	if !p.Keys.SetNX(r.Context(), keyOf(r), digest, time.Hour).Val() && p.Keys.Get(r.Context(), keyOf(r)).Val() != digest {
		w.WriteHeader(http.StatusUnprocessableEntity)
	}
}

func (p *Payments) ExpiresAfterwards(w http.ResponseWriter, r *http.Request) {
	if p.Keys.HSetNX(r.Context(), keyOf(r), "state", "pending").Val() {
		p.Keys.Expire(r.Context(), keyOf(r), time.Hour)
	}
}

func (p *Payments) Transfer(ctx context.Context, in *ledgerpb.TransferRequest) (*ledgerpb.Reply, error) {
	if p.Keys.Exists(ctx, in.GetIdempotencyKey()).Val() > 0 {
		return nil, status.Error(codes.AlreadyExists, "seen before")
	}
	return &ledgerpb.Reply{}, p.Keys.Set(ctx, in.GetIdempotencyKey(), 1, time.Hour).Err() // want `^idempotencystore: .*read and then a write`
}

// CachesByPath keeps no idempotency key.
func (p *Payments) CachesByPath(w http.ResponseWriter, r *http.Request) {
	if p.Keys.Exists(r.Context(), r.URL.Path).Val() == 0 {
		p.Keys.Set(r.Context(), r.URL.Path, "page", 0)
	}
}
