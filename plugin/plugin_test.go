package plugin_test

import (
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/testmodule"
	_ "github.com/retrylint/retrylint/plugin"
)

type object = map[string]any

func build(t *testing.T, settings any) ([]*analysis.Analyzer, error) {
	t.Helper()
	newPlugin, err := register.GetPlugin("retrylint")
	require.NoError(t, err)
	plugin, err := newPlugin(settings)
	if err != nil {
		return nil, err
	}
	assert.Equal(t, register.LoadModeTypesInfo, plugin.GetLoadMode())
	return plugin.BuildAnalyzers()
}

func TestNoSettingsEnableEveryRule(t *testing.T) {
	all, err := build(t, nil)
	require.NoError(t, err)
	assert.Len(t, all, len(finding.Rules))
	require.NoError(t, analysis.Validate(all))
}

func TestBadSettingsAreRefused(t *testing.T) {
	for cause, settings := range map[string]object{
		`unknown field "strikt"`: {"strikt": true},
		"retrystorm":             {"disable": []any{"retrystrom"}},
		"attempts":               {"clients": []any{object{"func": "example.com/api.Call", "attempts": -1}}},
		"tests":                  {"tests": "often"},
	} {
		_, err := build(t, settings)
		assert.ErrorContains(t, err, cause)
	}
}

func TestReportsLoseTheirSteps(t *testing.T) {
	all, err := build(t, nil)
	require.NoError(t, err)
	rule := all[0]

	found := []analysis.Diagnostic{{Pos: 1, Category: rule.Name, Related: []analysis.RelatedInformation{{Pos: 2}}}}
	var reported []analysis.Diagnostic
	_, err = rule.Run(&analysis.Pass{
		ResultOf: map[*analysis.Analyzer]any{rule.Requires[0]: found},
		Report:   func(d analysis.Diagnostic) { reported = append(reported, d) },
	})
	require.NoError(t, err)
	assert.Equal(t, []analysis.Diagnostic{{Pos: 1, Category: rule.Name}}, reported)
}

func TestExcludedPathsStartAtTheModule(t *testing.T) {
	all, err := build(t, object{"enable": []any{finding.HTTPDeadline}, "exclude": []any{"/legacy"}})
	require.NoError(t, err)
	require.Equal(t, finding.HTTPDeadline, all[0].Name)

	const fetch = "package legacy\n\nimport \"net/http\"\n\nfunc Fetch(url string) { http.Get(url) }"
	module := t.TempDir()
	testmodule.Write(t, module, map[string]string{
		"go.mod":            "module example.com/app\n\ngo 1.26\n",
		"legacy/old.go":     fetch,
		"api/legacy/new.go": fetch + ` // want "no deadline"`,
	})
	analysistest.Run(t, module, all[0], "./...")
}
