// Package limited shows its set-up, which gives every request a deadline.
package limited

import (
	"log"
	"net/http"
	"time"

	"example.com/fixtures/internal/web"
)

func Run() error {
	return http.ListenAndServe(":8080", http.TimeoutHandler(http.HandlerFunc(proxy), time.Second, "too slow"))
}

func proxy(w http.ResponseWriter, r *http.Request) {
	log.Print(web.Via(r.Context(), http.DefaultClient, "https://prices.example.com"))
}
