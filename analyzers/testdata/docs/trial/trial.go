// Package trial belongs to the documentation.
package trial

import "net/http"

func Fetch() (*http.Response, error) { return http.Get("https://stock.example") }
