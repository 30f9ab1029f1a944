package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/imports"

	"github.com/retrylint/retrylint/analyzers"
	"github.com/retrylint/retrylint/docs"
	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/testmodule"
)

// header holds every import that an example may use.
const header = `package example

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
	"google.golang.org/grpc/health/grpc_health_v1"
)

`

func TestWrongExamplesAreReportedAndRightOnesAreClean(t *testing.T) {
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: writeExamples(t)}, "./...")
	require.NoError(t, err)
	require.Zero(t, packages.PrintErrors(pkgs))
	require.Len(t, pkgs, 2*len(finding.Rules))
	graph, err := checker.Analyze(analyzers.New(analyzers.Settings{}), pkgs, nil)
	require.NoError(t, err)

	found := map[string]map[string]string{}
	for _, action := range graph.Roots {
		require.NoError(t, action.Err)
		example := action.Package.PkgPath[len(action.Package.Module.Path)+1:]
		if found[example] == nil {
			found[example] = map[string]string{}
		}
		for _, d := range action.Diagnostics {
			found[example][action.Analyzer.Name] = d.Message
		}
	}
	for _, rule := range finding.Rules {
		t.Run(rule, func(t *testing.T) {
			assert.Contains(t, found[rule+"/Wrong"], rule, "the wrong example")
			assert.Empty(t, found[rule+"/Right"], "the right example")
		})
	}
}

// writeExamples returns a module with a package for each example, on the libraries of the analyzers' fixtures.
func writeExamples(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join("..", "analyzers", "testdata", name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	testmodule.Download(t, dir)
	index, err := os.ReadFile("rules.md")
	require.NoError(t, err)
	helpers := codeUnder(t, string(index), "Helpers in the examples")
	for _, rule := range finding.Rules {
		page, _ := docs.Rule(rule)
		for _, heading := range []string{"Wrong", "Right"} {
			name := rule + "/" + heading + "/example.go"
			source, err := imports.Process(filepath.Join(dir, name), []byte(header+codeUnder(t, page.Markdown, heading)+helpers), nil)
			require.NoError(t, err)
			testmodule.Write(t, dir, map[string]string{name: string(source)})
		}
	}
	return dir
}

func codeUnder(t *testing.T, markdown, heading string) string {
	t.Helper()
	match := regexp.MustCompile("(?s)## " + heading + "\\s+```go(.*?)```").FindStringSubmatch(markdown)
	require.NotNil(t, match, "no Go code under %q in:\n%s", heading, markdown)
	return match[1]
}
