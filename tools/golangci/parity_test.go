package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/internal/testmodule"
)

// TestDriversAgree compares findings in the command's text form: path:line:col: message (rule).
func TestDriversAgree(t *testing.T) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	fixtures := filepath.Join(root, "analyzers", "testdata")
	testmodule.Download(t, fixtures)
	retrylint := testmodule.Build(t, filepath.Join(root, "cmd", "retrylint"))
	t.Setenv("RETRYLINT_CACHE", "off")
	t.Setenv("GOLANGCI_LINT_CACHE", t.TempDir())

	want := fromAnalysisJSON(t, fixtures, output(t, fixtures, 0, testmodule.Build(t, "multichecker"), "-json", "./..."))
	require.NotEmpty(t, want)
	t.Logf("multichecker reports %d findings", len(want))

	t.Run("command", func(t *testing.T) {
		assert.Equal(t, want, fromText(output(t, fixtures, 3, retrylint, "./...")))
	})
	t.Run("go vet", func(t *testing.T) {
		// Without -a, vet's cache can lose findings.
		assert.Equal(t, want, fromAnalysisJSON(t, fixtures, output(t, fixtures, 0, "go", "vet", "-a", "-json", "-vettool="+retrylint, "./...")))
	})
	t.Run("golangci-lint", func(t *testing.T) {
		golangci, config := testmodule.Build(t, "."), "--config="+filepath.Join(root, ".golangci.example.yml")
		output(t, fixtures, 0, golangci, "config", "verify", config)
		run := func(exit int, pattern string) []byte {
			return output(t, fixtures, exit, golangci, "run", config, "--enable-only=retrylint", "--allow-parallel-runners",
				"--path-mode=abs", "--show-stats=false", "--output.json.path=stdout", pattern)
		}
		// The end of the chain goes first, so that the full run takes its facts from the cache.
		run(0, "./chain/transport")
		assert.Equal(t, want, fromGolangciJSON(t, fixtures, run(1, "./...")))
	})
}

// output runs a program that must exit with this code, and returns its standard output.
func output(t *testing.T, dir string, exit int, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	stdout, err := cmd.Output()
	require.Equal(t, exit, cmd.ProcessState.ExitCode(), "%v: %v\n%s\n%s", cmd, err, stdout, &stderr)
	return stdout
}

func describe(dir, position, message, rule string) string {
	return fmt.Sprintf("%s: %s (%s)", filepath.ToSlash(strings.TrimPrefix(position, dir+string(filepath.Separator))), message, rule)
}

func fromText(text []byte) []string {
	var found []string
	for line := range strings.Lines(string(text)) {
		if line == strings.TrimLeft(line, " \t\n") {
			found = append(found, strings.TrimSpace(line))
		}
	}
	slices.Sort(found)
	return found
}

// fromAnalysisJSON reads the output of multichecker and go vet, which list a finding once for each test variant.
func fromAnalysisJSON(t *testing.T, dir string, text []byte) []string {
	t.Helper()
	var found []string
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var packages map[string]map[string][]struct{ Posn, Message string }
		require.NoError(t, decoder.Decode(&packages), "%s", text)
		for _, rules := range packages {
			for rule, diagnostics := range rules {
				for _, d := range diagnostics {
					found = append(found, describe(dir, d.Posn, d.Message, rule))
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func fromGolangciJSON(t *testing.T, dir string, text []byte) []string {
	t.Helper()
	var report struct {
		Issues []struct {
			Text string
			Pos  token.Position
		}
	}
	require.NoError(t, json.Unmarshal(text, &report), "%s", text)
	var found []string
	for _, issue := range report.Issues {
		rule, message, _ := strings.Cut(issue.Text, ": ")
		found = append(found, describe(dir, issue.Pos.String(), message, rule))
	}
	slices.Sort(found)
	return found
}
