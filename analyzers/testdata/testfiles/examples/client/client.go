// Package client lies among samples, but others can import it.
package client

import "net/http"

func Ping(url string) error {
	resp, err := http.Get(url) // want `^httpdeadline: `
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
