// Package smoke lies in a test folder, whatever the case of its name.
package smoke

import "net/http"

func Ping(url string) error {
	resp, err := http.Get(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
