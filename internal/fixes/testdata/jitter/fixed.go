package jitter

import (
	"fmt"
	"time"
)

func waits(attempt int, next func() time.Duration) {
	time.Sleep(time.Second << attempt)
	fmt.Println(<-time.After(next()))
	time.NewTimer(
		1 << attempt * time.Second,
	)
}
