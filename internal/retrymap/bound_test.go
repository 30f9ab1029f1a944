package retrymap_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/retrylint/retrylint/internal/retrymap"
)

var (
	times       = retrymap.Times
	lasting     = retrymap.Lasting
	unknown     retrymap.Count
	unknownTime retrymap.Duration
)

func TestArithmetic(t *testing.T) {
	endless := retrymap.Endless
	for _, row := range []struct{ a, b, sum, product, tighter retrymap.Count }{
		{times(3), times(4), times(7), times(12), times(3)},
		{times(3), unknown, unknown, unknown, times(3)},
		{times(3), endless, endless, endless, times(3)},
		{unknown, endless, endless, endless, unknown},
		{times(0), endless, endless, times(0), times(0)},
		{times(0), unknown, unknown, times(0), times(0)},
		{times(math.MaxInt64), times(2), endless, endless, times(2)},
		{times(1 << 32), times(1 << 32), times(1 << 33), endless, times(1 << 32)},
	} {
		for _, pair := range [][2]retrymap.Count{{row.a, row.b}, {row.b, row.a}} {
			assert.Equal(t, row.sum, pair[0].Add(pair[1]), pair)
			assert.Equal(t, row.product, pair[0].Mul(pair[1]), pair)
			assert.Equal(t, row.tighter, pair[0].Min(pair[1]), pair)
		}
	}
}

func TestTimesAreRoundedUpForReading(t *testing.T) {
	for d, want := range map[time.Duration]string{
		0: "0s", 250 * time.Millisecond: "250ms", 1501 * time.Millisecond: "1.51s", 15 * time.Minute: "15m",
		time.Minute + 1: "1m1s", 2 * time.Hour: "2h", 70 * time.Minute: "1h10m", math.MaxInt64: "2562047h47m16.854775807s",
	} {
		assert.Equal(t, want, lasting(d).String())
	}
}

func TestBackoff(t *testing.T) {
	assert.Equal(t, lasting(0), retrymap.Backoff(1, time.Second, 2, time.Minute))
	assert.Equal(t, lasting((1+2+4+5)*time.Second), retrymap.Backoff(5, time.Second, 2, 5*time.Second))
	assert.Equal(t, lasting((1<<31-1)*time.Second), retrymap.Backoff(1<<31, time.Second, 2, time.Second))
	assert.Equal(t, retrymap.Forever, retrymap.Backoff(100, time.Second, 2, math.MaxInt64))
}
