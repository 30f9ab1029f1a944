// Package server shows its set-up, which gives requests no deadline.
package server

import (
	"log"
	"net/http"
	"time"

	"example.com/fixtures/internal/web"
)

func Run() error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /prices", proxy)
	return (&http.Server{Handler: mux, WriteTimeout: time.Second}).ListenAndServe()
}

func proxy(w http.ResponseWriter, r *http.Request) {
	log.Print(web.Via(r.Context(), http.DefaultClient, "https://prices.example.com")) // want `^httpdeadline: .*request's context`
}
