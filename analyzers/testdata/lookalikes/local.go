package lookalikes

import (
	"database/sql"
	"fmt"
	"net/url"
	"time"

	"example.com/fixtures/internal/web"
)

type CommandRunner interface {
	Run(name string, args ...string) error
}

func Unmount(runner CommandRunner) {
	for attempt := 0; attempt < 5 && runner.Run("umount", "/data") != nil; attempt++ {
		time.Sleep(time.Second)
	}
}

func OwnPort(port int) {
	address := url.URL{Scheme: "http", Host: fmt.Sprintf("localhost:%d", port)}
	for attempt := 0; attempt < 5; attempt++ {
		if _, err := web.Client.Get(address.String()); err == nil {
			return
		}
		time.Sleep(time.Second)
	}
}

func LinkLocal() {
	for attempt := 0; attempt < 5; attempt++ {
		if _, err := web.Client.Get("http://169.254.0.7/zone"); err == nil {
			return
		}
		time.Sleep(time.Second)
	}
}

// A process cannot start without its database.
func UntilDatabaseIsUp(db *sql.DB) error {
	for db.Ping() != nil {
		time.Sleep(time.Second)
	}
	return nil
}

func UntilUp() {
	for attempt := 0; attempt < 5; attempt++ {
		if _, err := web.Client.Get(depot + "/_up"); err == nil {
			return
		}
		time.Sleep(time.Second)
	}
}
