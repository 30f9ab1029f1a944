package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/retrylint/retrylint/analyzers"
	"github.com/retrylint/retrylint/internal/cli/console"
	"github.com/retrylint/retrylint/internal/cli/scope"
	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/settings"
)

// fixerEnv is set for the process that applies fixes. That process reads a fixJob from stdin.
const fixerEnv = "RETRYLINT_FIXER"

// fixJob names the findings to fix, so that whatever hides a finding from the command also keeps it from being fixed.
type fixJob struct {
	Settings settings.Settings
	Targets  []fixTarget
}

type fixTarget struct {
	driver.Place
	Rule string
}

// runFixer runs this program as multichecker, which alone can merge fixes and which ends its process when done.
func (l *linter) runFixer(ctx context.Context, targets []fixTarget, patch io.Writer) error {
	packages := l.scope
	packages.Patterns = nil
	for _, target := range targets {
		packages.Patterns = append(packages.Patterns, filepath.Dir(target.File))
	}
	packages.Patterns = slices.Compact(slices.Sorted(slices.Values(packages.Patterns)))
	plan, err := packages.Plan()
	if err != nil {
		return err
	}
	job, err := json.Marshal(fixJob{l.scope.Settings.ForAnalysis(), targets})
	if err != nil {
		return err
	}
	for _, group := range plan.Groups {
		err = errors.Join(err, l.fixGroup(ctx, group, job, patch))
	}
	return err
}

func (l *linter) fixGroup(ctx context.Context, group scope.Group, job []byte, patch io.Writer) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	args := []string{"-fix", "-diff=" + strconv.FormatBool(l.diff), "-test=" + strconv.FormatBool(l.scope.Settings.Tests)}
	var stderr strings.Builder
	cmd := group.Command(ctx, self, append(args, group.Patterns...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(job), patch, &stderr
	cmd.Env = append(cmd.Env, fixerEnv+"=1")
	if l.scope.Tags != "" {
		// multichecker accepts -tags but ignores it.
		env, err := group.ReadEnv(ctx, "GOFLAGS")
		if err != nil {
			return err
		}
		cmd.Env = append(cmd.Env, fmt.Sprintf("GOFLAGS=%s -tags=%s", env["GOFLAGS"], l.scope.Tags))
	}
	if err := cmd.Run(); err != nil {
		cause, _, _ := strings.Cut(stderr.String(), "\ngoroutine ")
		return fmt.Errorf("applying the fixes: %w\n%s", err, cause)
	}
	return nil
}

// serveFixes runs multichecker with analyzers that report only the job's findings. It never returns.
func serveFixes() {
	var job fixJob
	if err := json.NewDecoder(os.Stdin).Decode(&job); err != nil {
		console.Notef(os.Stderr, "%s is for internal use: %v", fixerEnv, err)
		os.Exit(console.WrongUsage)
	}
	wanted := map[fixTarget]bool{}
	for _, target := range job.Targets {
		wanted[target] = true
	}
	multichecker.Main(analyzers.NewFiltered(job.Settings, func(pass *analysis.Pass, d *analysis.Diagnostic) bool {
		at := pass.Fset.PositionFor(d.Pos, false)
		return wanted[fixTarget{driver.Place{File: at.Filename, Line: at.Line, Column: at.Column}, d.Category}]
	})...)
}
