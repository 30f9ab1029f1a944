// Package settings defines, reads and checks retrylint's settings.
package settings

import (
	"fmt"
	"slices"
	"time"

	"github.com/retrylint/retrylint/internal/finding"
)

// Settings is what .retrylint.yml and the golangci-lint plugin accept. The zero value is the default.
type Settings struct {
	Model `yaml:",inline"`

	// Tests reports findings in test files too.
	Tests bool `json:"tests,omitempty" yaml:"tests"`
	// Enable, unless it is empty, lists the only rules to run.
	Enable []string `json:"enable,omitempty" yaml:"enable"`
	// Disable lists rules not to run.
	Disable []string `json:"disable,omitempty" yaml:"disable"`
	// Severity is Error for every rule that it does not list. Only the command reads it.
	Severity map[string]Severity `json:"severity,omitempty" yaml:"severity"`
	// Exclude holds patterns of paths in which nothing is reported; see Excludes.
	Exclude []string `json:"exclude,omitempty" yaml:"exclude"`
	// Layers are retries outside the code, for the retry map.
	Layers []Layer `json:"layers,omitempty" yaml:"layers"`
}

// Severity says whether a finding fails the run.
type Severity string

// An Error fails the run. A Warning is only shown.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Layer declares a retry that no source or mesh file shows, such as a queue's redelivery.
type Layer struct {
	Name string `json:"name" yaml:"name"`
	// Attempts counts the first one.
	Attempts int `json:"attempts" yaml:"attempts"`
	// Hosts are the hosts or gRPC services whose calls are repeated; none means every call.
	Hosts []string `json:"hosts,omitempty" yaml:"hosts"`
	// Entries are the entry points or functions that are repeated; none means all.
	Entries []string `json:"entries,omitempty" yaml:"entries"`
	// PerTryTimeout limits one attempt; 0 means no limit.
	PerTryTimeout Duration `json:"per-try-timeout,omitempty" yaml:"per-try-timeout"`
	// Default marks a mesh-wide default, which a proxy's policy for the call replaces.
	Default bool `json:"default,omitempty" yaml:"default"`
}

// Duration is a time.Duration that is written with its unit, as in "1.5s".
type Duration time.Duration

// MarshalText implements encoding.TextMarshaler.
func (d Duration) MarshalText() ([]byte, error) {
	return []byte(time.Duration(d).String()), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil {
		return fmt.Errorf("want a duration with a unit, such as 2s: %w", err)
	}
	*d = Duration(parsed)
	return nil
}

// Enabled reports whether a rule is on. Directives are checked whatever Enable lists.
func (s Settings) Enabled(rule string) bool {
	if slices.Contains(s.Disable, rule) {
		return false
	}
	return len(s.Enable) == 0 || rule == finding.RetryDirective || slices.Contains(s.Enable, rule)
}

// SeverityOf returns the severity of a rule's findings.
func (s Settings) SeverityOf(rule string) Severity {
	if severity, ok := s.Severity[rule]; ok {
		return severity
	}
	return Error
}

// ForAnalysis drops what the command applies afterwards, so that cached results
// depend neither on those settings nor on where the files are.
func (s Settings) ForAnalysis() Settings {
	s.Severity, s.Exclude, s.Layers = nil, nil, nil
	return s
}
