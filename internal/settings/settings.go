// Package settings defines, reads and checks retrylint's settings.
package settings

// Settings is what .retrylint.yml and the golangci-lint plugin accept. The zero value is the default.
type Settings struct {
	Model `yaml:",inline"`

	// Tests reports findings in test files too.
	Tests bool `json:"tests,omitempty" yaml:"tests"`
}
