package language

import "net/http"

type getter interface{ Get() any }

func unwrapped(v any) any {
	if g, ok := v.(getter); ok {
		return g.Get()
	}
	return v
}

// A header has a Get too, with another signature.
func SameMethodName() (*http.Response, error) {
	if unwrapped(http.Header{}) == nil {
		return nil, nil
	}
	return http.Get("https://stock.example") // want `^httpdeadline: `
}
