package observe

import (
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
	"github.com/retrylint/retrylint/internal/retrymap"
)

// repeatOf says whether sending a call twice is harmless.
func repeatOf(c *model.Call, layers []layer) retrymap.Repeat {
	switch {
	case c.Writes():
		return repeatOfWrite(c.Key, layers)
	case c.Protocol == known.HTTP && c.Method == "":
		return retrymap.Repeat{Safety: retrymap.SafetyUnknown, Why: "the method is not a constant"}
	case c.Protocol == known.HTTP || c.Protocol == known.Dial:
		return retrymap.Repeat{Safety: retrymap.Safe}
	case c.Protocol != known.SQL && known.Reading.Starts(c.Method):
		return retrymap.Repeat{Safety: retrymap.Safe}
	}
	return retrymap.Repeat{Safety: retrymap.SafetyUnknown, Why: "it may be a write, and has no idempotency key"}
}

func repeatOfWrite(key model.Key, layers []layer) retrymap.Repeat {
	switch {
	case key.Present == model.No:
		return retrymap.Repeat{Safety: retrymap.Unsafe, Why: "it has no idempotency key"}
	case key.Present == model.Unknown:
		return retrymap.Repeat{Safety: retrymap.SafetyUnknown, Why: "no idempotency key is visible"}
	case key.Constant:
		return retrymap.Repeat{Safety: retrymap.Unsafe, Why: "every operation has the same " + key.Name}
	}
	for _, l := range layers {
		attempt := "each attempt of " + l.Name
		if l.sameLoop(layers[0]) {
			attempt = "each attempt"
		}
		switch first, second := l.first.Key, l.second.Key; {
		case first.ID == second.ID:
		case second.Fresh:
			return retrymap.Repeat{Safety: retrymap.Unsafe, Why: attempt + " has a new " + key.Name}
		default:
			return retrymap.Repeat{Safety: retrymap.SafetyUnknown, Why: attempt + " may have another " + key.Name}
		}
	}
	return retrymap.Repeat{Safety: retrymap.Safe, Why: "every attempt has the same " + key.Name, KeyPerRun: key.Fresh}
}
