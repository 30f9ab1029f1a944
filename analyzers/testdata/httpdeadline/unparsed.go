package httpdeadline

import "github.com/go-resty/resty/v2"

// The caller reads the body for as long as it lasts.
func Backup() (*resty.Response, error) {
	return resty.New().R().SetDoNotParseResponse(true).Get("https://db.example/dump")
}
