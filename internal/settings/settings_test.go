package settings

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/internal/finding"
)

func TestEnabled(t *testing.T) {
	on := func(s Settings) []string {
		return slices.DeleteFunc(slices.Clone(finding.Rules), func(rule string) bool { return !s.Enabled(rule) })
	}
	assert.Equal(t, finding.Rules, on(Settings{}))
	assert.Equal(t, finding.Rules[1:], on(Settings{Disable: finding.Rules[:1]}))
	assert.Equal(t, []string{"retrycap", "retrydirective"}, on(Settings{Enable: []string{"retrycap"}}))
	assert.Equal(t, []string{"retrycap"}, on(Settings{Enable: []string{"retrycap"}, Disable: []string{"retrydirective"}}))
}

func TestExcludes(t *testing.T) {
	paths := []string{"a.go", "gen/a.go", "gen/x/a_mock.go", "generic/a.go", "x/gen/a.go", "x/y/z/gen/a.go", "../gen/a.go"}
	for pattern, want := range map[string][]string{
		"gen":        {"gen/a.go", "gen/x/a_mock.go", "x/gen/a.go", "x/y/z/gen/a.go"},
		"gen/":       {"gen/a.go", "gen/x/a_mock.go", "x/gen/a.go", "x/y/z/gen/a.go"},
		"/gen":       {"gen/a.go", "gen/x/a_mock.go"},
		"./gen/...":  {"gen/a.go", "gen/x/a_mock.go"},
		"gen/**":     {"gen/a.go", "gen/x/a_mock.go"},
		"gen/*.go":   {"gen/a.go"},
		"*_mock.go":  {"gen/x/a_mock.go"},
		"x/**/gen":   {"x/gen/a.go", "x/y/z/gen/a.go"},
		"/a.go":      {"a.go"},
		"/[!ag]*":    {"x/gen/a.go", "x/y/z/gen/a.go"},
		"/[^ag]*":    {"x/gen/a.go", "x/y/z/gen/a.go"},
		"repository": nil,
	} {
		s, root := Settings{Exclude: []string{pattern}}, filepath.FromSlash("/repository")
		require.NoError(t, s.Validate())
		var got []string
		for _, path := range paths {
			if s.Excludes(root, filepath.Join(root, path)) {
				got = append(got, path)
			}
		}
		assert.Equal(t, want, got, pattern)
	}
}

type schema struct {
	Properties, Definitions map[string]schema
	Items                   *schema
	Enum                    []string
}

func TestTheSchemaHasEveryKeyAndRule(t *testing.T) {
	data, err := os.ReadFile("../../retrylint.schema.json")
	require.NoError(t, err)
	var root schema
	require.NoError(t, json.Unmarshal(data, &root))
	assert.Equal(t, finding.Rules, root.Definitions["rule"].Enum)

	var compare func(schema, reflect.Type)
	compare = func(s schema, typ reflect.Type) {
		keys := keysOf(typ)
		require.Equal(t, slices.Sorted(maps.Keys(keys)), slices.Sorted(maps.Keys(s.Properties)))
		for key, field := range keys {
			if field.Kind() == reflect.Slice && field.Elem().Kind() == reflect.Struct {
				compare(*s.Properties[key].Items, field.Elem())
			}
		}
	}
	compare(root, reflect.TypeFor[Settings]())
}
