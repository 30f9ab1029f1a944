package settings

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// manualExample returns the settings file that the manual shows.
func manualExample(t testing.TB) string {
	page, err := os.ReadFile("../../docs/settings.md")
	require.NoError(t, err)
	_, rest, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "```yaml\n")
	example, _, _ := strings.Cut(rest, "```")
	return example
}

func load(t *testing.T, text string) (Settings, error) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("s.yml", []byte(text), 0o600))
	return Load("s.yml")
}

func TestTheManualsExampleReadsTheSameHoweverItIsSaved(t *testing.T) {
	want := Settings{
		KeyHeaders:    []string{"X-Dedup-Key"},
		RetryHelpers:  []RetryHelper{{Func: "example.com/app/retry.Policy.Do", Attempts: 4, Jitter: true}},
		Clients:       []Client{{Func: "example.com/app/ledger.Client", Attempts: 3}},
		ReadOnlyPosts: []string{"/v1/search", "example.com/app/api.Quote"},
		Connections:   []Connection{{Func: "example.com/app/rpc.Dial", AddsDeadline: true}},
		Disable:       []string{"retryafter"},
		Severity:      map[string]Severity{"retryjitter": Warning},
		Exclude:       []string{"/tools", "*_mock.go"},
		Layers: []Layer{
			{Name: "queue redelivery", Attempts: 5, Entries: []string{"example.com/app/worker.Worker.Pay"}},
			{Name: "ledger proxy", Attempts: 3, Hosts: []string{"ledger.internal"}, PerTryTimeout: Duration(2 * time.Second)},
		},
	}
	example := manualExample(t)
	asJSON, err := json.Marshal(want)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"clean":           example,
		"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(example, "\n", "\r\n"),
		"UTF-16":          "\xff\xfe" + strings.Join(strings.Split(example, ""), "\x00") + "\x00",
		"document marks":  "---\n" + example + "---\n",
		"the plugin JSON": string(asJSON),
	} {
		got, err := load(t, text)
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestNothingMeansTheDefaults(t *testing.T) {
	for _, text := range []string{"", "# later\n", "---\n", "exclude:\n"} {
		got, err := load(t, text)
		require.NoError(t, err)
		assert.Zero(t, got)
	}
}

func TestAnchorsAreFollowed(t *testing.T) {
	got, err := load(t, "clients:\n- &a {func: a.B, attempts: 2}\n- {<<: *a, func: a.C}\n")
	require.NoError(t, err)
	assert.Equal(t, []Client{{"a.B", 2}, {"a.C", 2}}, got.Clients)
}

var mistakes = map[string]string{
	"tests: true\nstrikt: true":                               `s.yml:2: unknown key "strikt"; the nearest is "strict"`,
	"clients:\n- func: a.B\n  attempt: 2":                     `s.yml:3: unknown key "attempt"; the nearest is "attempts"`,
	"disable:\n- retrycap\n- RetryStorm":                      `s.yml:3: disable: unknown rule "RetryStorm"; the nearest is "retrystorm"`,
	"severity:\n  retrycap: error\n  jitter: warning":         `s.yml:3: jitter: unknown rule "jitter"; the nearest is "retryjitter"`,
	"severity:\n  retrycap: warn":                             `s.yml:2: retrycap: unknown severity "warn"; the nearest is "warning"`,
	"enable: [retrycap]\ndisable: [retrycap]":                 "s.yml:2: disable: retrycap is both enabled and disabled",
	"strict: maybe":                                           "s.yml:1: strict: want true or false",
	"disable: retrycap":                                       "s.yml:1: disable: want a list",
	"exclude:\n- a\n-\n":                                      "s.yml:3: exclude: an empty list item",
	"- strict":                                                "s.yml:1: settings: want lines of the form key: value",
	"strict: true\nstrict: false":                             `s.yml:2: mapping key "strict" already defined`,
	"strict: true\n---\ntests: true":                          "s.yml:2: a second YAML document",
	"exclude:\n\t- a":                                         "s.yml:2: found character that cannot start any token",
	"exclude: ['[a']":                                         "s.yml:1: exclude: syntax error in pattern",
	"exclude: ['.*\\.pb\\.go$']":                              "s.yml:1: exclude: want a glob",
	"exclude: ['^[^a]+$']":                                    "s.yml:1: exclude: want a glob",
	"exclude: [../a]":                                         "s.yml:1: exclude: want a path below",
	"key-headers: ['X-Key: 1']":                               "s.yml:1: key-headers: want a header name",
	"retry-helpers:\n- func: (*a.B).Do":                       "s.yml:2: func: want import path",
	"retry-helpers:\n- attempts: 2":                           "s.yml:2: func: want import path",
	"clients:\n- func: a.B\n  attempts: 2.5":                  "s.yml:3: attempts: want a whole number",
	"clients:\n- func: a.B\n  attempts: -1":                   "s.yml:3: attempts: want 0 or more",
	"read-only-posts: [search]":                               "s.yml:1: read-only-posts: want a URL path",
	"connections:\n- func: a.B":                               "s.yml:2: connections: want adds-deadline or adds-key",
	"layers:\n- name: q":                                      "s.yml:2: attempts: want 1 or more",
	"layers:\n- name: q\n  attempts: 2\n  per-try-timeout: 5": "s.yml:4: per-try-timeout: want a duration with a unit",
	"&a {<<: *a}":                                             "limit of 10000 values",
}

func TestAMistakeNamesItsLineAndCause(t *testing.T) {
	for text, want := range mistakes {
		_, err := load(t, text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestLimitsAreNamed(t *testing.T) {
	hosts := "[" + strings.Repeat("h,", 200) + "]"
	for want, text := range map[string]string{
		"limit of 1 MiB":        strings.Repeat("#", maxFileSize+1),
		"max depth of 10000":    "exclude: " + strings.Repeat("[", 100_000),
		"limit of 10000 values": "layers: [&l {name: q, attempts: 1, hosts: " + hosts + "}" + strings.Repeat(", *l", 200) + "]",
	} {
		_, err := load(t, text)
		assert.ErrorContains(t, err, want)
	}
}

// FuzzParse checks that whatever is accepted is valid, and means the same to the plugin, which reads JSON.
func FuzzParse(f *testing.F) {
	f.Add(manualExample(f))
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse([]byte(text))
		if err != nil {
			return
		}
		data, err := json.Marshal(s)
		require.NoError(t, err)
		var again Settings
		require.NoError(t, json.Unmarshal(data, &again))
		require.NoError(t, again.Validate())
		root, file := filepath.FromSlash("/r"), filepath.FromSlash("/r/a/b.go")
		assert.Equal(t, s.Excludes(root, file), again.Excludes(root, file))
	})
}
