// Package deaf has a retry helper that takes no context.
package deaf

import (
	"time"

	"example.com/fixtures/internal/pace"
)

func Retry(op func() error) (err error) {
	for attempt := range 6 {
		if err = op(); err == nil {
			break
		}
		time.Sleep(pace.Delay(attempt))
	}
	return err
}
