package retrymap_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/retrylint/retrylint/internal/retrymap"
)

func seconds(n time.Duration) retrymap.Duration { return lasting(n * time.Second) }

// loop returns a layer that waits 2 s in all.
func loop(attempts retrymap.Count, changes ...func(*retrymap.Layer)) retrymap.Layer {
	layer := retrymap.NewLayer("loop", retrymap.TierCode, retrymap.Position{}, attempts)
	layer.Waits = seconds(2)
	for _, change := range changes {
		change(&layer)
	}
	return layer
}

func TestWorstCase(t *testing.T) {
	type (
		layers    = []retrymap.Layer
		deadlines = []retrymap.Deadline
	)
	tenAt := func(depth int) deadlines { return deadlines{{Timeout: seconds(10), Depth: depth}} }
	perAttempt := func(l *retrymap.Layer) { l.PerAttempt = seconds(5) }
	limit := func(l *retrymap.Layer) { l.Limit = seconds(8) }
	stopAfter := func(l *retrymap.Layer) { l.StopAfter, l.Waits = seconds(60), retrymap.Forever }
	sleeps := func(l *retrymap.Layer) { l.IgnoresContext = true }
	nested := layers{loop(times(3)), loop(times(4))}

	for name, row := range map[string]struct {
		layers    layers
		deadlines deadlines
		requests  retrymap.Count
		time      retrymap.Duration
	}{
		"a bare call can hang":          {nil, nil, times(1), retrymap.Forever},
		"the caller's deadline":         {nil, deadlines{{}}, times(1), unknownTime},
		"the tighter deadline wins":     {nil, append(tenAt(0), retrymap.Deadline{}), times(1), seconds(10)},
		"a total deadline":              {nested, tenAt(0), times(12), seconds(10)},
		"a deadline between layers":     {nested, tenAt(1), times(12), seconds(3*10 + 2)},
		"a deadline for each request":   {nested, tenAt(2), times(12), seconds(3*(4*10+2) + 2)},
		"a timeout for each attempt":    {layers{loop(times(3), perAttempt)}, nil, times(3), seconds(3*5 + 2)},
		"a layer's limit":               {layers{loop(times(3), perAttempt, limit)}, nil, times(3), seconds(8)},
		"a cap between attempts":        {layers{loop(retrymap.Endless, stopAfter)}, tenAt(1), retrymap.Endless, seconds(60 + 10)},
		"such a cap ends no attempt":    {layers{loop(retrymap.Endless, stopAfter)}, nil, retrymap.Endless, retrymap.Forever},
		"sleeps outlast the deadline":   {layers{loop(times(3), sleeps), loop(times(4), sleeps)}, tenAt(0), times(12), seconds(10 + 3*2 + 2)},
		"an outer layer stops sleeping": {layers{loop(times(3)), loop(times(4), sleeps)}, tenAt(0), times(12), seconds(10 + 2)},
		"an unknown count":              {layers{loop(unknown), loop(times(4))}, tenAt(2), unknown, unknownTime},
		"a layer that never runs":       {layers{loop(times(0)), loop(retrymap.Endless)}, nil, times(0), seconds(2)},
	} {
		stack := retrymap.Stack{Layers: row.layers, Deadlines: row.deadlines}
		assert.Equal(t, row.requests, stack.WorstRequests(), name)
		assert.Equal(t, row.time, stack.WorstTime(), name)
	}
}
