package power

import "time"

func helper(n int, wide int64, d time.Duration) []any {
	return []any{
		time.Duration(2^n) * time.Second,
		time.Duration(100*2^n) * time.Millisecond,
		time.Duration(2^(n+1)) * time.Second,
		time.Duration(2 ^ n - 1),
		2 ^ time.Duration(n)*time.Second,
		float64(2 ^ n),
		2 ^ wide,
		(2 ^ d) * time.Second,
	}
}

func loops(limit int) {
	for attempt := range 5 {
		time.Sleep(time.Duration(2^attempt) * time.Second)
	}
	for attempt := 0; attempt < limit; attempt++ {
		time.Sleep(time.Duration(2^attempt) * time.Second)
	}
}
