// Package relay is a forward proxy, whose clients decide how long to wait.
package relay

import (
	"io"
	"net/http"
)

func Serve() error { return http.ListenAndServe(":3128", http.HandlerFunc(forward)) }

func forward(w http.ResponseWriter, r *http.Request) {
	resp, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer resp.Body.Close()
	io.Copy(w, resp.Body)
}
