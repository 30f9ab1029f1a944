package language

import (
	remote "net/http"
	clock "time"

	"example.com/fixtures/language/http"
	"example.com/fixtures/language/time"
)

func RenamedImports(url string) {
	clock.Sleep(5)  // want `^timeoutunit: `
	remote.Get(url) // want `^httpdeadline: `
}

func Namesakes(url string) {
	time.Sleep(5)
	http.Get(url)
}
