// Package action_test runs action.yml as a runner would, against local repositories.
package action_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/retrylint/retrylint/internal/testmodule"
)

type inputs = map[string]string

type manifest struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			Shell, Run string
			Env        map[string]string
		}
	}
}

func readYAML[T any](t *testing.T, name string) T {
	t.Helper()
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	var value T
	require.NoError(t, yaml.Unmarshal(data, &value))
	return value
}

// runner keeps its temporary folder between runs, so that retrylint is linked once.
type runner struct{ temp string }

// run runs the action in dir. target is the pull request's target branch, or "" for any other event.
func (r runner) run(t *testing.T, dir, target string, with inputs) (string, int) {
	t.Helper()
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	action := readYAML[manifest](t, "../action.yml")
	require.Len(t, action.Runs.Steps, 1)
	step := action.Runs.Steps[0]
	require.NotContains(t, step.Run, "${{", "an input in the script's text would be run as code")

	cmd := exec.CommandContext(t.Context(), step.Shell, "-c", step.Run)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GITHUB_ACTION_PATH="+root, "GITHUB_BASE_REF="+target, "RUNNER_TEMP="+r.temp)
	for variable, expression := range step.Env {
		name := strings.TrimSuffix(strings.TrimPrefix(expression, "${{ inputs."), " }}")
		require.Contains(t, action.Inputs, name)
		value, ok := with[name]
		if !ok {
			value = action.Inputs[name].Default
		}
		cmd.Env = append(cmd.Env, variable+"="+value)
	}
	output, err := cmd.CombinedOutput()
	require.NotNil(t, cmd.ProcessState, "%v", err)
	return string(output), cmd.ProcessState.ExitCode()
}

func git(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

// commitMistake adds a package with one finding to the module in the folder "my service".
func commitMistake(t *testing.T, repository, name string) {
	t.Helper()
	testmodule.Write(t, filepath.Join(repository, "my service"), map[string]string{
		"go.mod":                  "module example.com/service\n\ngo 1.24\n",
		name + "/" + name + ".go": "package " + name + "\n\nimport \"net/http\"\n\nfunc Ping() { http.Get(\"https://example.com\") }\n",
	})
	git(t, repository, "add", ".")
	git(t, repository, "commit", "-m", "Add "+name)
}

func TestAction(t *testing.T) {
	t.Setenv("RETRYLINT_CACHE", t.TempDir())
	origin := t.TempDir()
	git(t, origin, "init", "--initial-branch=main")
	commitMistake(t, origin, "old")
	git(t, origin, "switch", "--create", "feature")
	commitMistake(t, origin, "added")
	clone, nested, shallow := t.TempDir(), t.TempDir(), t.TempDir()
	git(t, clone, "clone", origin, ".")
	git(t, nested, "clone", origin, ".")
	require.NoError(t, os.WriteFile(filepath.Join(nested, "go.mod"), []byte("module example.com/root\n"), 0o600))
	git(t, shallow, "clone", "--depth=1", "--no-local", origin, ".")

	const old, added = "::error file=my service/old/old.go,line=5,", "::error file=my service/added/added.go,line=5,"
	r := runner{t.TempDir()}
	for name, test := range map[string]struct {
		dir, target string
		with        inputs
		exit        int
		want        []string
		not         string
	}{
		"a pull request fails on what it adds": {clone, "main", nil, 3, []string{added}, old},
		"old findings alone pass":              {clone, "main", inputs{"packages": "./old"}, 0, nil, "::error"},
		"a push counts every finding":          {clone, "", nil, 3, []string{old, added}, "::warning"},
		"an empty base counts every finding":   {clone, "main", inputs{"base": "", "packages": "./old\n./added\n"}, 3, []string{old, added}, "::warning"},
		"a named base":                         {clone, "", inputs{"base": "HEAD"}, 0, nil, "::error"},
		"every module is checked by default":   {nested, "", inputs{"working-directory": "."}, 3, []string{old, added}, "::warning"},
		"flags":                                {clone, "main", inputs{"flags": "-test -disable=httpdeadline"}, 0, nil, "::error"},
	} {
		t.Run(name, func(t *testing.T) {
			with := inputs{"working-directory": "my service"}
			maps.Copy(with, test.with)
			output, exit := r.run(t, test.dir, test.target, with)
			assert.Equal(t, test.exit, exit, output)
			for _, want := range test.want {
				assert.Contains(t, output, want)
			}
			assert.NotContains(t, output, test.not)
		})
	}

	module := filepath.Join(clone, "my service")
	t.Run("a baseline replaces the base", func(t *testing.T) {
		write := exec.CommandContext(t.Context(), testmodule.Build(t, "../cmd/retrylint"), "-write-baseline=known.json", "./added")
		write.Dir = module
		require.NoError(t, write.Run())
		output, exit := r.run(t, module, "main", inputs{"baseline": "known.json"})
		assert.Equal(t, 3, exit, output)
		assert.Contains(t, output, old)
		assert.NotContains(t, output, added)
	})
	t.Run("SARIF", func(t *testing.T) {
		output, exit := r.run(t, module, "main", inputs{"sarif-file": "my report.sarif"})
		assert.Equal(t, 3, exit, output)
		data, err := os.ReadFile(filepath.Join(module, "my report.sarif"))
		require.NoError(t, err)
		var report struct{ Runs []struct{ Results []any } }
		require.NoError(t, json.Unmarshal(data, &report))
		require.Len(t, report.Runs, 1)
		assert.Len(t, report.Runs[0].Results, 1)
	})
	t.Run("a shallow clone fails and names the cure", func(t *testing.T) {
		output, exit := r.run(t, shallow, "main", inputs{"working-directory": "my service", "sarif-file": "report.sarif"})
		assert.NotContains(t, []int{0, 3}, exit, output)
		assert.Contains(t, output, "fetch-depth")
		assert.NoFileExists(t, filepath.Join(shallow, "my service", "report.sarif"))
	})
}

// actionlint checks a caller's inputs only for an action that it can find.
func TestExampleWorkflowUsesKnownInputs(t *testing.T) {
	workflow := readYAML[struct {
		Jobs map[string]struct {
			Steps []struct {
				Uses string
				With inputs
			}
		}
	}](t, "../docs/ci/github.yml")
	var used []string
	for _, step := range workflow.Jobs["retrylint"].Steps {
		if strings.Contains(step.Uses, "/retrylint@") {
			used = slices.AppendSeq(used, maps.Keys(step.With))
		}
	}
	require.NotEmpty(t, used)
	assert.Subset(t, readYAML[manifest](t, "../action.yml").Inputs, used)
}
