// Package factory makes clients with no timeout, which is a mistake only where a request has no deadline.
package factory

import "net/http"

func New(direct bool) *http.Client {
	if direct {
		return &http.Client{Transport: &http.Transport{}}
	}
	return &http.Client{}
}
