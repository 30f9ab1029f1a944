package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/retrylint/retrylint/internal/cli/console"
	"github.com/retrylint/retrylint/internal/cli/scope"
	"github.com/retrylint/retrylint/internal/files"
	"github.com/retrylint/retrylint/internal/report"
)

// maxFixRounds bounds the repeats that fixes need when their edits overlap.
const maxFixRounds = 10

// applyFixes repairs the findings that a plain run would show, and returns those that remain.
func (l *linter) applyFixes(ctx context.Context) (outcome, error) {
	out, err := l.check(ctx)
	found := len(out.Findings)
	for round := 0; round < maxFixRounds && err == nil && len(fixable(out)) > 0; round++ {
		before := out
		fixErr := l.runFixer(ctx, fixable(before), io.Discard)
		// The fixer also fails when it has applied only the fixes that do not overlap, so judge it by what changed.
		if !anyChanged(before) {
			err = fixErr
			break
		}
		out, err = l.check(ctx)
	}
	if fixed := found - len(out.Findings); fixed > 0 && err == nil && len(out.Errors) == 0 {
		out.notes = append(out.notes, "fixed "+report.Count(fixed, "finding"))
	}
	return out, err
}

// showFixes prints the patch. Since no file changes, every finding remains.
func (l *linter) showFixes(ctx context.Context) (outcome, error) {
	out, err := l.check(ctx)
	if err != nil || len(fixable(out)) == 0 {
		return out, err
	}
	var patch strings.Builder
	if err := l.runFixer(ctx, fixable(out), &patch); err != nil {
		if patch.Len() == 0 {
			return out, err
		}
		out.notes = append(out.notes, "the patch is incomplete: "+err.Error())
	}
	_, err = io.WriteString(l.stdout, l.presentPatch(patch.String()))
	return out, err
}

var patchHeader = regexp.MustCompile(`(?m)^--- (.*) \(old\)\n\+\+\+ .* \(new\)$`)

// presentPatch names the files as git apply expects. Only a terminal gets the source escaped, since a patch must be exact.
func (l *linter) presentPatch(patch string) string {
	patch = patchHeader.ReplaceAllStringFunc(patch, func(header string) string {
		name := filepath.ToSlash(files.Rel(l.scope.Dir, patchHeader.FindStringSubmatch(header)[1]))
		return "--- a/" + name + "\n+++ b/" + name
	})
	if !console.IsTerminal(l.stdout) {
		return patch
	}
	lines := strings.Split(strings.ReplaceAll(patch, "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = report.Escape(line)
	}
	return strings.Join(lines, "\n")
}

func fixable(out outcome) []fixTarget {
	var targets []fixTarget
	for _, f := range out.Findings {
		if f.HasFix {
			targets = append(targets, fixTarget{f.Place, f.Rule})
		}
	}
	return targets
}

func anyChanged(out outcome) bool {
	for name, file := range out.Sources {
		if text, err := os.ReadFile(name); err != nil || !bytes.Equal(text, file.Text) {
			return true
		}
	}
	return false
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
		err = errors.Join(err, group.Enter(func() error { return l.fixGroup(ctx, group, job, patch) }))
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
	cmd := exec.CommandContext(ctx, self, append(args, group.Patterns...)...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = group.Dir, bytes.NewReader(job), patch, &stderr
	cmd.Env = append(cmd.Environ(), fixerEnv+"=1")
	if l.scope.Tags != "" {
		// multichecker accepts -tags but ignores it.
		goFlags, err := exec.CommandContext(ctx, "go", "env", "GOFLAGS").Output()
		if err != nil {
			return fmt.Errorf("go env: %w", err)
		}
		cmd.Env = append(cmd.Env, fmt.Sprintf("GOFLAGS=%s -tags=%s", bytes.TrimSpace(goFlags), l.scope.Tags))
	}
	if err := cmd.Run(); err != nil {
		cause, _, _ := strings.Cut(stderr.String(), "\ngoroutine ")
		return fmt.Errorf("applying the fixes: %w\n%s", err, cause)
	}
	return nil
}
