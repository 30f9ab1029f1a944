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

// fixtures is a module that every driver is run on.
type fixtures struct {
	dir string
	// cached names packages that golangci-lint checks first, so that the full run takes their facts from its cache.
	cached []string
	// rebuild passes -a to go vet, whose cache can lose the findings of a package that another imports.
	rebuild bool
}

// TestDriversAgree compares findings in the command's text form: path:line:col: message (rule).
func TestDriversAgree(t *testing.T) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	retrylint := testmodule.Build(t, filepath.Join(root, "cmd", "retrylint"))
	multichecker, golangci := testmodule.Build(t, "multichecker"), testmodule.Build(t, ".")
	config := "--config=" + filepath.Join(root, ".golangci.example.yml")
	output(t, root, 0, golangci, "config", "verify", config)
	t.Setenv("RETRYLINT_CACHE", "off")
	t.Setenv("GOLANGCI_LINT_CACHE", t.TempDir())

	for _, module := range []fixtures{
		{dir: "analyzers/testdata", cached: []string{"./chain/transport"}, rebuild: true},
		{dir: "analyzers/testdata/cloud"},
		{dir: "analyzers/testdata/dependencies"},
	} {
		dir := filepath.Join(root, module.dir)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			testmodule.Download(t, dir)
			want := fromAnalysisJSON(t, dir, output(t, dir, 0, multichecker, "-json", "./..."))
			require.NotEmpty(t, want)

			assert.Equal(t, want, fromText(output(t, dir, 3, retrylint, "./...")), "the command")

			vetted := output(t, dir, 0, "go", "vet", fmt.Sprint("-a=", module.rebuild), "-json", "-vettool="+retrylint, "./...")
			assert.Equal(t, want, fromAnalysisJSON(t, dir, vetted), "go vet")

			lint := func(exit int, pattern string) []byte {
				return output(t, dir, exit, golangci, "run", config, "--enable-only=retrylint", "--allow-parallel-runners",
					"--path-mode=abs", "--show-stats=false", "--output.json.path=stdout", pattern)
			}
			for _, pattern := range module.cached {
				lint(0, pattern)
			}
			assert.Equal(t, want, fromGolangciJSON(t, dir, lint(1, "./...")), "golangci-lint")
		})
	}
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
	return slices.Sorted(strings.SplitSeq(strings.TrimSpace(string(text)), "\n"))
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
