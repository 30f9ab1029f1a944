package observe

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/retrylint/retrylint/internal/model"
	"github.com/retrylint/retrylint/internal/retrymap"
)

func TestWaitsCountOnlyTheGapsThatTheAttemptsReach(t *testing.T) {
	const nearOverflow = 1 << 62
	doubling := &model.Outcome{Gaps: []model.Amount{{Max: float64(time.Second)}, {Max: float64(2 * time.Second)}, {Max: nearOverflow}}}

	assert.Equal(t, retrymap.Lasting(time.Second), waitsOf(doubling, retrymap.Times(2)))
	assert.Equal(t, retrymap.Lasting(3*time.Second), waitsOf(doubling, retrymap.Times(3)))
	assert.Equal(t, retrymap.Duration{}, waitsOf(doubling, retrymap.Times(4)), "a guard against overflow is no ceiling")
}
