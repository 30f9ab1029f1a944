// Package shoptest is named as Go names the helpers of tests.
package shoptest

import "net/http"

func Ping(url string) error {
	resp, err := http.Get(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
