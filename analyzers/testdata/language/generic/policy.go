// Package generic has a retry helper that is a generic method.
package generic

import (
	"time"

	"example.com/fixtures/internal/pace"
)

// Policy tries for ever if Attempts is 0.
type Policy struct{ Attempts int }

func (p Policy) Do[T any](op func() (T, error)) (T, error) {
	for attempt := 1; ; attempt++ {
		result, err := op()
		if err == nil || attempt == p.Attempts {
			return result, err
		}
		time.Sleep(pace.Delay(attempt))
	}
}
