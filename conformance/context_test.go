package conformance

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func withTimeout(parent context.Context, t *testing.T, timeout time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(parent, timeout)
	t.Cleanup(cancel)
	return ctx
}

func TestChildCannotOutliveItsParent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		parent := withTimeout(t.Context(), t, time.Second)
		child := withTimeout(parent, t, time.Hour)

		deadline, _ := child.Deadline()
		assert.Equal(t, time.Second, deadline.Sub(start))
		<-child.Done()
		assert.Equal(t, time.Second, time.Since(start))
		assert.ErrorIs(t, withTimeout(parent, t, time.Hour).Err(), context.DeadlineExceeded)
	})
}

func TestZeroTimeoutIsDoneAtOnce(t *testing.T) {
	assert.ErrorIs(t, withTimeout(t.Context(), t, 0).Err(), context.DeadlineExceeded)
}

func TestWithoutCancelKeepsOnlyValues(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		type key struct{}
		detached := context.WithoutCancel(withTimeout(context.WithValue(t.Context(), key{}, "kept"), t, 0))

		assert.Equal(t, "kept", detached.Value(key{}))
		assert.Nil(t, detached.Done())
		_, hasDeadline := detached.Deadline()
		assert.False(t, hasDeadline)
		deadline, _ := withTimeout(detached, t, time.Hour).Deadline()
		assert.Equal(t, time.Hour, time.Until(deadline))
	})
}
