package lookalikes

import (
	"math"
	"math/rand/v2"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

// The 50ms are the least that is worth waiting, not the total.
func WhileTimeRemains(url string, total time.Duration) (err error) {
	for start := time.Now(); ; {
		if err = web.Load(url); err == nil {
			return nil
		}
		if left := time.Duration(math.Max(0, float64(total-time.Since(start)))); left < 50*time.Millisecond {
			return err
		}
		time.Sleep(time.Second + rand.N(time.Second))
	}
}

// The time is counted anew in each pass, and only tells a slow failure from a quick one.
func UnlessSlow() {
	for {
		began := time.Now()
		if web.Load(depot) == nil || time.Since(began) > time.Second {
			return
		}
		time.Sleep(time.Minute + pace.Delay(0))
	}
}
