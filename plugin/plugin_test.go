package plugin_test

import (
	"go/token"
	"path/filepath"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/retrylint/retrylint/internal/finding"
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

func TestReportsLoseTheirStepsAndExcludedFiles(t *testing.T) {
	all, err := build(t, object{"enable": []any{finding.RetryCap}, "exclude": []any{"/legacy"}})
	require.NoError(t, err)
	rule := all[0]
	require.Equal(t, finding.RetryCap, rule.Name)

	module, fset := t.TempDir(), token.NewFileSet()
	var found, reported []analysis.Diagnostic
	for _, name := range []string{"legacy/old.go", "api/legacy/new.go"} {
		pos := fset.AddFile(filepath.Join(module, name), -1, 1).Pos(0)
		found = append(found, analysis.Diagnostic{Pos: pos, Category: rule.Name, Related: []analysis.RelatedInformation{{Pos: pos}}})
	}
	_, err = rule.Run(&analysis.Pass{
		Fset:     fset,
		Module:   &analysis.Module{Dir: module},
		ResultOf: map[*analysis.Analyzer]any{rule.Requires[0]: found},
		Report:   func(d analysis.Diagnostic) { reported = append(reported, d) },
	})
	require.NoError(t, err)
	assert.Equal(t, []analysis.Diagnostic{{Pos: found[1].Pos, Category: rule.Name}}, reported)
}
