package conformance

import (
	"math"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func firstWhere(holds func(n int) bool) int {
	n := 0
	for n < 64 && !holds(n) {
		n++
	}
	return n
}

func TestShiftedWaitsOverflow(t *testing.T) {
	for _, row := range []struct {
		base               time.Duration
		negativeAt, zeroAt int
	}{
		{time.Second, 34, 55},
		{100 * time.Millisecond, 37, 56},
		{time.Millisecond, 44, 58},
	} {
		assert.Equal(t, row.negativeAt, firstWhere(func(n int) bool { return row.base<<n < 0 }), row.base)
		assert.Equal(t, row.zeroAt, firstWhere(func(n int) bool { return row.base<<n == 0 }), row.base)
	}
}

func TestPowerTimesUnitOverflowsLikeAShift(t *testing.T) {
	for n := range 63 {
		assert.Equal(t, time.Second<<n, time.Duration(math.Exp2(float64(n)))*time.Second, n)
	}
}

func TestFloatWaitStaysNegative(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("converting a float that is out of range depends on the CPU")
	}
	for n := range 100 {
		assert.Equal(t, n >= 34, time.Duration(math.Exp2(float64(n))*float64(time.Second)) < 0, n)
	}
}

func TestCeilingAfterTheShiftStopsWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wait := func(n int) time.Duration { return min(time.Second<<n, 30*time.Second) }
		start := time.Now()
		for n := range 34 {
			time.Sleep(wait(n))
		}
		const untilOverflow = 15*time.Minute + time.Second
		assert.Equal(t, untilOverflow, time.Since(start))

		time.Sleep(wait(34))
		<-time.After(wait(34))
		assert.Equal(t, untilOverflow, time.Since(start))
	})
}
