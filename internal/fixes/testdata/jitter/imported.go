package jitter

import (
	random "math/rand"
	clock "time"
)

func imported() int {
	clock.Sleep(clock.Second)
	return random.Int()
}
