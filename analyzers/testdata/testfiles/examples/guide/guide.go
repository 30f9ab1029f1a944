// Package guide is only shown.
package guide

import "net/http"

func Ping(url string) (*http.Response, error) { return http.Get(url) }
