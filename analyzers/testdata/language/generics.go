// Package language makes plain mistakes in the language's less usual forms.
package language

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"time"

	"example.com/fixtures/internal/web"
)

func Insist[T any, Op ~func() (T, error)](op Op) (result T, err error) {
	for range 3 {
		if result, err = op(); err == nil {
			break
		}
		time.Sleep(time.Second) // want `^retryjitter: `
	}
	return result, err
}

func UsesInsist(addr string) (net.Conn, error) {
	return Insist(func() (net.Conn, error) { return net.Dial("tcp", addr) })
}

// Decode is reported once, however often it is instantiated.
func Decode[T any](url string) (result T, err error) {
	resp, err := http.Get(url) // want `^httpdeadline: `
	if err != nil {
		return result, err
	}
	return result, json.NewDecoder(resp.Body).Decode(&result)
}

var _, _ = Decode[int], Decode[map[string]bool]

type Ring[K comparable, V any] struct {
	peers map[K]V
	next  *Ring[K, V]
}

func (r *Ring[K, _]) Join(name K, addr string) {
	for range 3 {
		if _, err := net.Dial("tcp", addr); err == nil {
			return
		}
		time.Sleep(time.Second) // want `^retryjitter: `
	}
}

func UsesRings(byName *Ring[string, int], byID *Ring[int, error], addr string) {
	byName.Join("a", addr)
	byID.Join(1, addr)
}

type (
	Ctx         = context.Context
	Task[T any] = func(Ctx) (T, error)
)

func ThroughAliases(ctx Ctx, url string) (int, error) {
	var task Task[int] = func(ctx Ctx) (int, error) { return 0, web.Get(ctx, url) }
	return task(context.Background()) // want `^deadlinereset: `
}
