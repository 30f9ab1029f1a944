//go:build go1.21

package jitter

import "time"

func old() { time.Sleep(time.Second) }
