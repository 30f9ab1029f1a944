package retryjitter

import (
	"time"

	"example.com/fixtures/internal/web"
)

func ExpectedStatus(url string, expected int) bool {
	for range 5 {
		if resp, err := web.Client.Head(url); err == nil && resp.StatusCode == expected {
			return true
		}
		time.Sleep(time.Second) // want `^retryjitter: `
	}
	return false
}
