package jitter

import (
	"math/rand"
	"time"
)

const count = 1000

func untyped(n int) {
	time.Sleep(1 << n * count)
}

func truncated() { time.Sleep(time.Second + time.Duration(rand.Float64())) }

func noFloat(float64 int) { time.Sleep(time.Second) }
