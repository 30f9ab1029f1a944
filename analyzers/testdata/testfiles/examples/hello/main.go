// Hello is a sample program.
package main

import "net/http"

func main() { _ = Ping("https://shop.example") }

func Ping(url string) error {
	resp, err := http.Get(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
