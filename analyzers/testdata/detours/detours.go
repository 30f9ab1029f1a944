// Package detours holds calls that a helper makes only now and then.
package detours

import (
	"context"
	"errors"
	"net/http"
	"time"

	"example.com/fixtures/detours/archive"
	"example.com/fixtures/detours/ledger"
	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/web"
)

func Repair(name string, missing bool) error {
	return archive.Restore(context.Background(), name, missing)
}

// A check that only fails is no way round the call.
func Mirror(url string) error {
	return archive.Download(context.Background(), url) // want `^httpdeadline: GET in Mirror`
}

type Directory struct{ joined bool }

func (d *Directory) join() error {
	if d.joined {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	err := web.Get(ctx, "https://directory.example/join")
	d.joined = err == nil
	return err
}

// All callers share what the first one starts.
func (d *Directory) Find(ctx context.Context) error {
	if err := d.join(); err != nil {
		return err
	}
	return web.Get(ctx, "https://directory.example/people")
}

func announce(url string) error {
	if url == "" {
		return errors.New("no address")
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second) // want `^deadlinereset: .*Publish's caller`
	defer cancel()
	return web.Get(ctx, url)
}

func Publish(ctx context.Context, url string) error {
	if err := announce(url); err != nil {
		return err
	}
	return web.Get(ctx, "https://directory.example/news")
}

type Session struct{ Expired bool }

func (s *Session) authorise() error {
	if !s.Expired {
		return nil
	}
	resp, err := web.Client.Head("https://login.example/session")
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// The finding names the call that the loop is there for.
func (s *Session) Inbox() (err error) {
	for range 3 {
		if err = s.authorise(); err == nil {
			if err = web.Load("https://mail.example/inbox"); err == nil {
				return nil
			}
		}
		time.Sleep(time.Second) // want `^retryjitter: GET in Inbox`
	}
	return err
}

// Some callers do not wait, so the work must not end with theirs.
func prefetch(ctx context.Context, url string) error {
	limited, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return web.Get(limited, url)
}

func Browse(ctx context.Context, next string, eager bool) error {
	if eager {
		return prefetch(ctx, next)
	}
	go prefetch(ctx, next)
	return nil
}

func alert(url string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return web.Get(ctx, url)
}

// The context is that of a short read, and the alert has its own time.
func escalate(ctx context.Context) error {
	if err := web.Get(ctx, "https://rota.example/now"); err != nil {
		return err
	}
	return alert("https://pager.example/call")
}

var Escalate = escalate

// The context is the lifetime of another package's goroutine.
func StartMirror(stub ledgerpb.LedgerClient) { ledger.Mirror(context.Background(), stub) }

// The other package keeps its context to itself, so there is nothing to pass on.
func Visit(http.ResponseWriter, *http.Request) { _ = archive.TallyIn(nil).Add() }
