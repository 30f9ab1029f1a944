// Package serviceconfig reads the timeouts and retry policies of a gRPC service config.
// It accepts and rejects them as grpc-go does.
package serviceconfig

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// Config is a parsed service config.
type Config struct {
	// Entries holds one entry for each name, in the order written.
	Entries []Entry
}

// Entry gives the settings of one method, of a service (Name.Method is empty) or of every call (Name is zero).
type Entry struct {
	Name   Name
	Method Method
	// Index is its place in methodConfig.
	Index int
}

// Name selects calls. Service includes its proto package: pay.v1.Payouts.
type Name struct {
	Service string `json:"service"`
	Method  string `json:"method"`
}

// Method is what a service config says about a call.
type Method struct {
	// Timeout covers all attempts; 0 means none.
	Timeout time.Duration
	Retry   *Retry
}

// Retry is a valid retry policy.
type Retry struct {
	// MaxAttempts counts the first call. It is as written: a client cuts it to DefaultAttemptLimit.
	MaxAttempts                int
	InitialBackoff, MaxBackoff time.Duration
	Multiplier                 float64
	// Codes are the numeric status codes that are retried.
	Codes []int
}

// DefaultAttemptLimit is where grpc-go cuts MaxAttempts, unless WithMaxCallAttempts says otherwise.
const DefaultAttemptLimit = 5

type methodJSON struct {
	Name        []Name     `json:"name"`
	Timeout     duration   `json:"timeout"`
	RetryPolicy *retryJSON `json:"retryPolicy"`
}

type retryJSON struct {
	MaxAttempts          int      `json:"maxAttempts"`
	InitialBackoff       duration `json:"initialBackoff"`
	MaxBackoff           duration `json:"maxBackoff"`
	BackoffMultiplier    float64  `json:"backoffMultiplier"`
	RetryableStatusCodes []code   `json:"retryableStatusCodes"`
}

// Parse reads a service config in its JSON form.
func Parse(data []byte) (Config, error) {
	var raw struct {
		MethodConfig []methodJSON `json:"methodConfig"`
	}
	if err := json.Unmarshal(data, &raw); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return Config{}, fmt.Errorf("%s cannot be a JSON %s", cmp.Or(wrong.Field, "a service config"), wrong.Value)
		}
		return Config{}, err
	}
	var config Config
	seen := map[Name]bool{}
	for i, written := range raw.MethodConfig {
		if written.Name == nil {
			continue
		}
		retry, err := written.RetryPolicy.validated()
		if err != nil {
			return Config{}, fmt.Errorf("methodConfig[%d].retryPolicy: %w", i, err)
		}
		for _, name := range written.Name {
			if name.Service == "" && name.Method != "" {
				return Config{}, fmt.Errorf("methodConfig[%d]: method %q has no service", i, name.Method)
			}
			if seen[name] {
				return Config{}, fmt.Errorf("methodConfig[%d]: service %q, method %q is named twice", i, name.Service, name.Method)
			}
			seen[name] = true
			method := Method{Timeout: max(time.Duration(written.Timeout), 0), Retry: retry}
			config.Entries = append(config.Entries, Entry{Name: name, Method: method, Index: i})
		}
	}
	return config, nil
}

func (r *retryJSON) validated() (*Retry, error) {
	switch {
	case r == nil:
		return nil, nil
	case r.MaxAttempts < 2:
		return nil, errors.New("maxAttempts must be at least 2")
	case r.InitialBackoff <= 0 || r.MaxBackoff <= 0 || r.BackoffMultiplier <= 0:
		return nil, errors.New("initialBackoff, maxBackoff and backoffMultiplier must be positive")
	case len(r.RetryableStatusCodes) == 0:
		return nil, errors.New("retryableStatusCodes must not be empty")
	}
	retry := &Retry{
		MaxAttempts:    r.MaxAttempts,
		InitialBackoff: time.Duration(r.InitialBackoff),
		MaxBackoff:     time.Duration(r.MaxBackoff),
		Multiplier:     r.BackoffMultiplier,
	}
	for _, c := range r.RetryableStatusCodes {
		retry.Codes = append(retry.Codes, int(c))
	}
	return retry, nil
}

// Lookup returns the settings under the most specific name that fits. Entries are not merged.
func (c Config) Lookup(service, method string) (Method, bool) {
	for _, name := range []Name{{service, method}, {Service: service}, {}} {
		for _, entry := range c.Entries {
			if entry.Name == name {
				return entry.Method, true
			}
		}
	}
	return Method{}, false
}
