package jitter

import "time"

func hidden(rand int) { time.Sleep(time.Second) }

func visible() { time.Sleep(time.Second) }
