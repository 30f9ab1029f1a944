// Package user is given connections by a program that has an interceptor with a deadline.
package user

import (
	"context"

	"google.golang.org/grpc"

	"example.com/fixtures/lookalikes/intercepted"
)

var Dial = intercepted.Dial

func Balance(conn *grpc.ClientConn) error {
	return conn.Invoke(context.Background(), "/bank.Ledger/Balance", nil, nil)
}
