package sim

import (
	"math"

	"github.com/retrylint/retrylint/internal/ir"
)

// Retry libraries are read from their source. This file holds only the arithmetic that running it loses.

// randomizedInterval is cenkalti's jitter. Its source subtracts one range from another, and so seems to reach Stop.
func randomizedInterval(m *machine, c *call) *value {
	factor, interval := c.args[0], c.args[2]
	if factor.is(0) || interval.kind != number || interval.is(0) {
		return interval
	}
	wait := m.fresh(ir.Duration, interval.taint|factor.taint&lost|random)
	wait.lo, wait.hi = max(interval.lo, 0)*max(1-factor.hi, 0), interval.hi*(1+min(factor.hi, 1))
	if math.IsNaN(wait.lo) {
		wait.lo = 0
	}
	return wait
}

// eapacheWaits models the functions that fill in a slice of waits, each a multiple of the one before.
func eapacheWaits(growth float64) native {
	return func(m *machine, c *call) *value {
		n, counted := c.args[0].exact()
		first, constantWait := c.args[1].exact()
		if m.checkUnits(c.args); !counted || !constantWait || n < 0 || n > longestList {
			return m.guess(c, nil)
		}
		waits := make([]*value, int(n))
		for i := range waits {
			wait := first * math.Pow(growth, float64(i))
			if len(c.args) > 2 {
				wait = min(wait, c.args[2].hi)
			}
			waits[i] = constant(ir.Duration, wait).tainted(hasUnit)
		}
		return listOf(waits...)
	}
}

const sethvargoPath = "github.com/sethvargo/go-retry"

// fibonacci stands for waits that are read from a table or an atomic pointer. They start from the base and have no random part.
func fibonacci(m *machine, c *call) *value {
	base := c.args[0]
	m.checkUnit(base)
	next := m.nativeFunc(c.name, func(m *machine, _ *call) *value {
		wait := m.fresh(ir.Duration, hasUnit|base.taint&flows)
		wait.lo = max(base.lo, 1)
		return tupleOf(wait, no)
	})
	if c.Results[0] == ir.Interface { // as in v0.5 and earlier
		return box(sethvargoPath+".BackoffFunc", ir.Interface, next)
	}
	return next
}

func init() {
	for _, version := range []string{"", "/v3", "/v4", "/v5"} {
		define("github.com/cenkalti/backoff"+version, "getRandomValueFromInterval", randomizedInterval)
	}
	const eapache = "github.com/eapache/go-resiliency/retrier"
	define(eapache, "ConstantBackoff", eapacheWaits(1))
	define(eapache, "ExponentialBackoff LimitedExponentialBackoff", eapacheWaits(2))
	define(sethvargoPath, "NewFibonacci", fibonacci)
}
