// Package e2e lies in a test folder.
package e2e

import "net/http"

func Ping(url string) error {
	resp, err := http.Get(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
