// Package literals has its mistakes in func literals and callbacks.
package literals

import (
	"context"
	"net/http"

	"example.com/fixtures/internal/web"
)

func Routes(mux *http.ServeMux) {
	mux.HandleFunc("/stock", func(http.ResponseWriter, *http.Request) {
		_ = web.Get(context.Background(), "https://stock.example") // want `^deadlinereset: GET in Routes`
	})
}

type Command struct {
	Run func() (*http.Response, error)
}

func NewCommand() *Command {
	return &Command{Run: func() (*http.Response, error) {
		return http.Get("https://stock.example") // want `^httpdeadline: GET in NewCommand`
	}}
}

var Default = Command{Run: func() (*http.Response, error) {
	return http.Get("https://stock.example") // want `^httpdeadline: GET in a func literal`
}}
