// Package orders uses a client whose missing timeout is reported where it is made.
package orders

import (
	"context"
	"net/http"

	"example.com/fixtures/httpdeadline/owned/transport"
)

func Open() (*http.Response, error) { return transport.Client.Get("https://shop.example/orders") }

// This call is on another client.
func Drop(url string) error {
	return transport.RemoveContext(context.Background(), url) // want `^httpdeadline: DELETE in Drop`
}

func Count() (*http.Response, error) {
	return transport.Events.Get("https://shop.example/count") // want `^httpdeadline: GET in Count`
}
