package archive

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// Tally has no use for its callers' contexts.
type Tally struct {
	store *redis.Client
	ctx   context.Context
}

func TallyIn(store *redis.Client) *Tally { return &Tally{store, context.Background()} }

func (t *Tally) Add() error { return t.store.Incr(t.ctx, "visits").Err() }
