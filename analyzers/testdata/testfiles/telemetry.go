package testfiles

import (
	"net/http"
	"testing"
)

// Report only asks whether a test is running.
func Report() {
	if !testing.Testing() {
		http.Get("https://metrics.example.com/started") // want `^httpdeadline: `
	}
}
