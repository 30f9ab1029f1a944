package serviceconfig_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/internal/serviceconfig"
)

func TestMostSpecificNameWins(t *testing.T) {
	config, err := serviceconfig.Parse([]byte(`{"methodConfig": [
		{"name": [{}], "timeout": "30s"},
		{"name": [{"service": "pay.Payouts"}], "retryPolicy": {"MaxAttempts": 9, "initialBackoff": ".1s",
			"maxBackoff": "2s", "backoffMultiplier": 1.5, "retryableStatusCodes": ["UNAVAILABLE", 8]}},
		{"name": [{"service": "pay.Payouts", "method": "Create"}], "timeout": "1.5s"},
		{"name": [{"service": "pay.Slow"}], "timeout": "315576000000s"}]}`))
	require.NoError(t, err)

	for name, want := range map[serviceconfig.Name]serviceconfig.Method{
		{Service: "pay.Payouts", Method: "Create"}: {Timeout: 1500 * time.Millisecond},
		{Service: "pay.Other", Method: "Create"}:   {Timeout: 30 * time.Second},
		{Service: "pay.Slow", Method: "Get"}:       {Timeout: math.MaxInt64},
		{Service: "pay.Payouts", Method: "Get"}: {Retry: &serviceconfig.Retry{
			MaxAttempts: 9, InitialBackoff: 100 * time.Millisecond, MaxBackoff: 2 * time.Second,
			Multiplier: 1.5, Codes: []int{14, 8},
		}},
	} {
		got, ok := config.Lookup(name.Service, name.Method)
		assert.True(t, ok, name)
		assert.Equal(t, want, got, name)
	}
}

func TestEntryWithoutNameAppliesToNothing(t *testing.T) {
	config, err := serviceconfig.Parse([]byte(`{"methodConfig": [{"timeout": "1s"}, {"name": [], "timeout": "1s"}]}`))
	require.NoError(t, err)
	_, ok := config.Lookup("pay.Payouts", "Create")
	assert.False(t, ok)
}

func TestInvalidConfigs(t *testing.T) {
	const waits = `"initialBackoff": "1s", "maxBackoff": "1s", "backoffMultiplier": 1`
	for entry, want := range map[string]string{
		`{"name": [{"method": "Get"}]}`:                                     "has no service",
		`{"name": [{}, {"service": ""}]}`:                                   "named twice",
		`{"name": [{}], "timeout": "100ms"}`:                                "not in seconds",
		`{"name": [{}], "retryPolicy": {"maxAttempts": "3"}}`:               "retryPolicy.maxAttempts cannot be a JSON string",
		`{"name": [{}], "timeout": 5}`:                                      "not in seconds",
		`{"name": [{}], "retryPolicy": {"maxAttempts": 1}}`:                 "at least 2",
		`{"name": [{}], "retryPolicy": {"maxAttempts": 2}}`:                 "must be positive",
		`{"name": [{}], "retryPolicy": {"maxAttempts": 2, ` + waits + `}}`:  "must not be empty",
		`{"name": [{}], "retryPolicy": {"retryableStatusCodes": ["gone"]}}`: "not a gRPC status code",
		`{"name": [{}], "retryPolicy": {"retryableStatusCodes": [17]}}`:     "not a gRPC status code",
	} {
		_, err := serviceconfig.Parse([]byte(`{"methodConfig": [` + entry + `]}`))
		assert.ErrorContains(t, err, want, entry)
	}
}
