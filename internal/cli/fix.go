package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/retrylint/retrylint/internal/cli/console"
	"github.com/retrylint/retrylint/internal/escape"
	"github.com/retrylint/retrylint/internal/files"
	"github.com/retrylint/retrylint/internal/spell"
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
		out.notes = append(out.notes, "fixed "+spell.Count(fixed, "finding"))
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
		lines[i] = escape.Text(line)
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
