package golist

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
)

// Tool says how the go command runs.
type Tool struct {
	// Dir is absolute. The paths that the go command prints keep its spelling.
	Dir string
	// NoWorkspace makes it ignore any go.work.
	NoWorkspace bool
}

// Command prepares a run of the go command, or of a program that will run it.
func (t Tool) Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = t.Dir
	cmd.Env = cmd.Environ() // sets PWD
	if t.NoWorkspace {
		cmd.Env = append(cmd.Env, "GOWORK=off")
	}
	return cmd
}

// ReadEnv asks the go command for the named variables.
func (t Tool) ReadEnv(ctx context.Context, names ...string) (Env, error) {
	out, _, err := Output(t.Command(ctx, "go", append([]string{"env", "-json"}, names...)...))
	if err != nil {
		return nil, err
	}
	var env Env
	if err := json.Unmarshal(out, &env); err != nil {
		return nil, fmt.Errorf("reading the output of go env: %w", err)
	}
	return env, nil
}

// Output runs cmd. If that fails, the error holds what the program said.
func Output(cmd *exec.Cmd) (stdout []byte, stderr string, err error) {
	var said bytes.Buffer
	cmd.Stderr = &said
	stdout, err = cmd.Output()
	stderr = strings.TrimSpace(said.String())
	if err != nil {
		return nil, "", fmt.Errorf("%s: %s", strings.Join(cmd.Args[:2], " "), cmp.Or(stderr, err.Error()))
	}
	return stdout, stderr, nil
}
