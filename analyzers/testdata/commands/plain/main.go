// Plain shows no sign of being run by hand, so it may be a worker.
package main

import (
	"log"
	"net/http"
	"time"

	"example.com/fixtures/internal/web"
)

func main() {
	for range 3 {
		if web.Load("https://queue.example/next") == nil {
			break
		}
		time.Sleep(time.Second) // want `^retryjitter: `
	}
	log.Print(http.Get("http://localhost:8080/done")) // want `^httpdeadline: `
}
