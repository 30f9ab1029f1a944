package retrymap

import "github.com/retrylint/retrylint/internal/serviceconfig"

// ServiceConfigLayer returns the layer that a gRPC client makes of a method's settings, when it
// allows attemptLimit attempts.
func ServiceConfigLayer(name string, pos Position, method serviceconfig.Method, attemptLimit int) Layer {
	layer := NewLayer(name, TierServiceConfig, pos, Times(1))
	layer.Waits, layer.Limit = Lasting(0), Timeout(method.Timeout)
	if retry := method.Retry; retry != nil {
		attempts := int64(min(retry.MaxAttempts, attemptLimit))
		layer.Attempts = Times(attempts)
		layer.Waits = Backoff(attempts, retry.InitialBackoff, retry.Multiplier, retry.MaxBackoff)
		if waits, ok := layer.Waits.Value(); ok {
			// Jitter adds up to a fifth.
			layer.Waits = layer.Waits.Add(Lasting(waits / 5))
		}
		for _, code := range retry.Codes {
			layer.RetriesOn = append(layer.RetriesOn, serviceconfig.CodeName(code))
		}
	}
	return layer
}
