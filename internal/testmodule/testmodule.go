// Package testmodule serves tests that need another module: it writes, downloads and builds one.
package testmodule

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Write saves each text under its slash-separated path below dir.
func Write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o750))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
}

// Download fills the module cache for the module in dir, since analysistest loads with GOPROXY=off.
// It uses no network if the cache is full already.
func Download(t *testing.T, dir string) {
	t.Helper()
	runGo(t, dir, "mod", "download")
}

// Build compiles the main package in dir and returns the program's path.
func Build(t *testing.T, dir string) string {
	t.Helper()
	// Windows needs the suffix, and other systems do not mind it.
	program := filepath.Join(t.TempDir(), "program.exe")
	runGo(t, dir, "build", "-o", program, ".")
	return program
}

func runGo(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%v in %s:\n%s", cmd, dir, output)
}
