package jitter

import (
	"crypto/rand"
	"time"
)

func clash() string {
	time.Sleep(time.Second)
	return rand.Text()
}
