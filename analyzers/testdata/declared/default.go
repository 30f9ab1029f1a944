package declared

import "net/http"

// The settings say that the program gives the default client a timeout.
func OnDefaultClient(url string) (*http.Response, error) { return http.Get(url) }

func OnOwnClient(url string) (*http.Response, error) {
	return (&http.Client{}).Get(url) // want `^httpdeadline: `
}
