package language

import . "net/http"

func DotImport(url string) {
	Get(url) // want `^httpdeadline: `
}
