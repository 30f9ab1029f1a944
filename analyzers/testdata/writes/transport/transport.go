// Package transport limits the default transport.
package transport

import (
	"net/http"
	"time"
)

func init() { http.DefaultTransport.(*http.Transport).ResponseHeaderTimeout = 5 * time.Second }

func Prices() (*http.Response, error) { return http.Get("https://prices.example") }
