package power

import "time"

func unclear(n, base int) []int {
	return []int{3 ^ n, base ^ n, 2 ^ 3, 2 ^ (n - 1), 2 ^ -n, base/2 ^ n, 2 ^ n/2}
}

func overflows() {
	for attempt := range 100 {
		time.Sleep(time.Duration(2^attempt) * time.Second)
	}
	for attempt := 0; ; attempt++ {
		if attempt > 0 {
			time.Sleep(time.Duration(2^attempt) * time.Second)
		}
	}
}
