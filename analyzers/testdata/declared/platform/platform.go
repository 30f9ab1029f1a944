// Package platform does more than its source shows. The settings say what.
package platform

import (
	"context"
	"net/http"

	"google.golang.org/grpc"
)

func Persist(ctx context.Context, op func(context.Context) error) error { return op(ctx) }

type Policy struct{}

func (*Policy) Do(op func() error) error { return op() }

type Mailer struct{}

func (*Mailer) Deliver(ctx context.Context, to string) error { return nil }

func Dial(addr string) (*grpc.ClientConn, error) { return grpc.NewClient(addr) }

func Client() *http.Client { return &http.Client{} }

func Transport() http.RoundTripper { return http.DefaultTransport }
