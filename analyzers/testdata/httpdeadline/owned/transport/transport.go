// Package transport owns a client, and shows by itself that it lacks a timeout.
package transport

import (
	"context"
	"net/http"
)

var Client = http.DefaultClient

func Check(url string) (*http.Response, error) {
	return Client.Head(url) // want `^httpdeadline: HEAD in Check`
}

func Fetch(url string) (*http.Response, error) { return Client.Get(url) }

// Its callers may choose the other form.
func Remove(url string) error { return RemoveContext(context.Background(), url) }

func RemoveContext(ctx context.Context, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodDelete, url, nil)
	if err != nil {
		return err
	}
	_, err = http.DefaultClient.Do(req)
	return err
}

var Events = &http.Client{}

// A stream shows nothing about the client.
func Watch(url string) (*http.Response, error) { return Events.Get(url) }
