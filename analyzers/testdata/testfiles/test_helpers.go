package testfiles

import "net/http"

func fetchFixture(url string) (*http.Response, error) { return http.Get(url) }
