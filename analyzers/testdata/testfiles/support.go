package testfiles

import (
	"net/http"
	"testing"
)

// MustGet serves the tests of other packages, so go test bounds it.
func MustGet(t testing.TB, url string) *http.Response {
	resp, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	return resp
}
