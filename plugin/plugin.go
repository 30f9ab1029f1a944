// Package plugin registers retrylint as a golangci-lint module plugin.
package plugin

import (
	"fmt"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/retrylint/retrylint/analyzers"
)

func init() {
	register.Plugin("retrylint", newPlugin)
}

type plugin struct {
	settings analyzers.Settings
}

func newPlugin(raw any) (register.LinterPlugin, error) {
	set, err := register.DecodeSettings[analyzers.Settings](raw)
	if err == nil {
		err = set.Validate()
	}
	if err != nil {
		return nil, fmt.Errorf("linters.settings.custom.retrylint.settings: %w", err)
	}
	return plugin{set}, nil
}

// GetLoadMode implements register.LinterPlugin.
func (plugin) GetLoadMode() string {
	return register.LoadModeTypesInfo
}

// BuildAnalyzers implements register.LinterPlugin.
func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return analyzers.NewFiltered(p.settings, dropSteps), nil
}

// dropSteps removes the proof. golangci-lint would show each step as an issue of its own, which escapes //nolint
// and outlives --fix.
func dropSteps(_ *analysis.Pass, d *analysis.Diagnostic) bool {
	d.Related = nil
	return true
}
