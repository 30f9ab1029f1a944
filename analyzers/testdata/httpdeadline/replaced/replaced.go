// Package replaced gives the default client a timeout.
package replaced

import (
	"net/http"
	"time"
)

func init() { http.DefaultClient.Timeout = 5 * time.Second }

func Prices() (*http.Response, error) { return http.Get("https://prices.example.com") }
