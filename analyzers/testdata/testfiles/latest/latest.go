// Package latest ends in "test" by chance.
package latest

import "net/http"

func Ping(url string) error {
	resp, err := http.Get(url) // want `^httpdeadline: `
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
