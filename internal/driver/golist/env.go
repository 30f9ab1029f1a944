package golist

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Env holds variables of the go command.
type Env map[string]string

// listingVariables are the variables that decide which packages and files make up a build.
// GOCACHE and the proxies do not, and the C compiler's flags are slow to ask for.
var listingVariables = []string{
	"GOVERSION", "GOROOT", "GOMODCACHE", "GOMOD", "GOWORK", "GOFLAGS", "GOEXPERIMENT", "GOFIPS140", "CGO_ENABLED",
	"GOOS", "GOARCH", "GO386", "GOAMD64", "GOARM", "GOARM64", "GOMIPS", "GOMIPS64", "GOPPC64", "GORISCV64", "GOWASM",
}

// ReadEnv asks the go command in dir for the named variables.
func ReadEnv(ctx context.Context, dir string, names ...string) (Env, error) {
	out, _, err := Output(Command(ctx, dir, append([]string{"env", "-json"}, names...)...))
	if err != nil {
		return nil, err
	}
	var env Env
	if err := json.Unmarshal(out, &env); err != nil {
		return nil, fmt.Errorf("reading the output of go env: %w", err)
	}
	return env, nil
}

// workFile returns the path of the go.work in use, if any.
func (e Env) workFile() string {
	if e["GOWORK"] == "off" {
		return ""
	}
	return e["GOWORK"]
}

// root returns the folder of the workspace or else the main module, or "" outside both.
func (e Env) root() string {
	file := cmp.Or(e.workFile(), e["GOMOD"])
	if file == "" || file == os.DevNull {
		return ""
	}
	return filepath.Dir(file)
}

// Command prepares a run of the go command in dir. The paths that it prints keep the spelling of dir.
func Command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = cmd.Environ() // sets PWD
	return cmd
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
