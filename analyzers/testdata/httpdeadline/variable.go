package httpdeadline

import "net/http"

// One Timeout here cures both calls.
var byValue http.Client

func FirstByValue(url string) (*http.Response, error) {
	return byValue.Get(url) // want `^httpdeadline: GET in FirstByValue`
}

func SecondByValue(url string) (*http.Response, error) { return byValue.Head(url) }
