package retrymap

import "slices"

// WorstRequests returns the product of the layers' attempts.
//
// Layers that retry different failures multiply too: an outage can give the inner layer its kind
// until its last attempt, and then the kind that the outer one retries. Deadlines do not lower
// the count, since a request can fail at once.
func (s Stack) WorstRequests() Count {
	requests := Times(1)
	for _, layer := range s.Layers {
		requests = requests.Mul(layer.Attempts)
	}
	return requests
}

// WorstTime returns how long the operation can take if each request hangs for as long as it may.
func (s Stack) WorstTime() Duration {
	inner := elapsed{total: Forever, overrun: Lasting(0)}.within(s.deadlineAt(len(s.Layers)))
	for depth, layer := range slices.Backward(s.Layers) {
		inner = layer.repeat(inner).within(s.deadlineAt(depth))
	}
	return inner.total
}

func (s Stack) deadlineAt(depth int) Duration {
	tightest := Forever
	for _, deadline := range s.Deadlines {
		if deadline.Depth == depth {
			tightest = tightest.Min(deadline.Timeout)
		}
	}
	return tightest
}

// elapsed is the worst time of a part of a stack, and how much of it can follow an expired deadline.
type elapsed struct{ total, overrun Duration }

func (e elapsed) within(timeout Duration) elapsed {
	e.total = e.total.Min(timeout.Add(e.overrun))
	return e
}

func (l Layer) repeat(attempt elapsed) elapsed {
	attempt = attempt.within(l.PerAttempt)
	all := func(each Duration) Duration { return each.Mul(l.Attempts).Add(l.Waits).Min(l.StopAfter.Add(each)) }
	whole := elapsed{total: all(attempt.total), overrun: attempt.overrun.Add(l.UninterruptedWait)}
	if l.IgnoresContext {
		whole.overrun = all(attempt.overrun)
	}
	return whole.within(l.Limit)
}
