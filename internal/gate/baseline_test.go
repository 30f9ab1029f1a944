package gate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func saved(t *testing.T, text string) string {
	name := filepath.Join(t.TempDir(), "b.json")
	require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	return name
}

func TestABaselineReadsBackSortedHoweverItIsSaved(t *testing.T) {
	name := saved(t, "")
	require.NoError(t, WriteBaseline(name, []Entry{at("b.go"), at("a\"\n.go"), at("b.go")}))
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	for _, file := range []string{name, saved(t, "\ufeff"+strings.ReplaceAll(string(data), "\n", "\r\n"))} {
		got, err := ReadBaseline(file)
		require.NoError(t, err)
		assert.Equal(t, []Entry{at("a\"\n.go"), at("b.go"), at("b.go")}, got)
	}
	beside, err := os.ReadDir(filepath.Dir(name))
	require.NoError(t, err)
	assert.Len(t, beside, 1, "no temporary file remains")
}

const conflicted = "{\n\"retrylint-baseline\": 1,\n\"findings\": [\n<<<<<<< HEAD\n"

var badBaselines = map[string]string{
	"":                          "not a baseline",
	`{"findings": []}`:          "not a baseline",
	conflicted:                  "line 4: invalid character '<'",
	`{"retrylint-baseline": 1`:  "line 1: unexpected EOF",
	`{"findings": [[[[[[[[[[[[`: "limit of 3 levels",

	`{"retrylint-baseline": 2, "findings": {"a": [[1]]}}`:       "version 2, but this retrylint reads version 1",
	`{"retrylint-baseline": 1, "findings": [{"path": "a.go"}]}`: "finding 1 lacks",
	`{"retrylint-baseline": 1, "findings": 3}`:                  "cannot unmarshal number",
}

func TestABadBaselineNamesTheCause(t *testing.T) {
	for text, want := range badBaselines {
		_, err := ReadBaseline(saved(t, text))
		require.ErrorContains(t, err, want)
	}
	_, err := ReadBaseline(saved(t, strings.Repeat(" ", maxBaselineSize+1)))
	assert.ErrorContains(t, err, "limit of 16 MiB")
}

func TestOnlyABaselineIsOverwritten(t *testing.T) {
	require.NoError(t, CheckOverwrite(saved(t, conflicted)))
	require.NoError(t, CheckOverwrite(saved(t, "\n")))
	require.ErrorContains(t, CheckOverwrite(saved(t, "package p\n")), "not a baseline")
	require.ErrorContains(t, CheckOverwrite(t.TempDir()), "not a regular file")
}

// FuzzBaseline checks that whatever is accepted can be written and read again.
func FuzzBaseline(f *testing.F) {
	f.Add(`{"retrylint-baseline": 1, "findings": [{"path": "a.go", "function": "f", "rule": "retrycap", "code": "get(\"<\")"}]}`)
	for text := range badBaselines {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := decodeBaseline([]byte(text))
		if err != nil {
			return
		}
		data, err := encodeBaseline(entries)
		require.NoError(t, err)
		again, err := decodeBaseline(data)
		require.NoError(t, err)
		assert.ElementsMatch(t, entries, again)
	})
}
