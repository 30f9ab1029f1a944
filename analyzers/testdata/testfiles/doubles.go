package testfiles

import "net/http"

type TestCluster struct{ URL string }

func (c TestCluster) Reset() (*http.Response, error) { return http.Get(c.URL) }

type Testimonials struct{ URL string }

func (t Testimonials) Latest() (*http.Response, error) {
	return http.Get(t.URL) // want `^httpdeadline: `
}
