// Package client lies under a folder whose name may be that of a feature, and others can import it.
package client

import "net/http"

func Ping(url string) error {
	resp, err := http.Get(url) // want `^httpdeadline: `
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
