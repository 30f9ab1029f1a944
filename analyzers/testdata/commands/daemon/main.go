// Daemon serves, so many copies of it may run.
package main

import (
	"log"
	"net/http"
	"time"

	"example.com/fixtures/internal/web"
)

func main() {
	log.Print(register(), sidecar(), http.ListenAndServe(":8080", nil))
}

func register() (err error) {
	for range 3 {
		if err = web.Load("https://registry.example/peers"); err == nil {
			break
		}
		time.Sleep(time.Second) // want `^retryjitter: `
	}
	return err
}

func sidecar() error {
	_, err := http.Get("http://localhost:15000/config") // want `^httpdeadline: `
	return err
}
