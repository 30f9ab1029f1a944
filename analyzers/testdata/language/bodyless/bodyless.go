// Package bodyless calls a function that is written in assembly.
package bodyless

import (
	"net/http"
)

func fence()

func AfterFence(url string) {
	fence()
	http.Get(url) // want `^httpdeadline: `
}
