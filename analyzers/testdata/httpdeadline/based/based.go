// Package based gives its requests a deadline through the server's base context.
package based

import (
	"context"
	"net"
	"net/http"
	"time"

	"example.com/fixtures/internal/web"
)

func Serve() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	server := &http.Server{BaseContext: func(net.Listener) context.Context { return ctx }, Handler: http.HandlerFunc(callback)}
	return server.ListenAndServe()
}

func callback(_ http.ResponseWriter, r *http.Request) {
	_ = web.Via(r.Context(), http.DefaultClient, "https://login.example/token")
}
