package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/cli/scope"
	"github.com/retrylint/retrylint/internal/files"
	"github.com/retrylint/retrylint/internal/gate"
)

func (l *linter) againstBase(ctx context.Context) (func(context.Context, survey) (verdict, error), error) {
	commit, err := gate.MergeBase(ctx, l.scope.Root, l.base)
	return func(ctx context.Context, now survey) (verdict, error) {
		if len(now.entries) == 0 {
			return verdict{}, nil
		}
		temp, err := os.MkdirTemp("", "retrylint-base-")
		if err != nil {
			return verdict{}, err
		}
		v, err := l.compareWithCommit(ctx, now, commit, temp)
		return v, errors.Join(err, os.RemoveAll(temp))
	}, err
}

// compareWithCommit analyses a copy of the commit, under the settings of the working tree.
func (l *linter) compareWithCommit(ctx context.Context, now survey, commit gate.Commit, temp string) (verdict, error) {
	temp, err := filepath.EvalSymlinks(temp)
	if err != nil {
		return verdict{}, err
	}
	base := l.scope
	base.Root = filepath.Join(temp, "base")
	// Excluded paths are those of the working tree, and are applied by their names there.
	base.Dir, base.Settings.Exclude = base.Root, nil
	paths, err := commit.Export(ctx, base.Root)
	if err != nil {
		return verdict{}, err
	}
	paths = slices.DeleteFunc(paths, func(name string) bool { return !l.checksFile(name) })
	renames := findRenames(now.entries, paths, l.scope.Root)

	var old survey
	var v verdict
	if base.Patterns = packagesToCompare(now.entries, paths, renames); len(base.Patterns) > 0 {
		old, err = l.survey(ctx, base)
		if ctx.Err() != nil {
			return verdict{}, err
		}
		problems := old.Problems(base.Dir)
		if err != nil {
			problems = append(problems, scope.ShortenPaths(err.Error(), base.Root))
		}
		for _, problem := range problems {
			v.notes = append(v.notes, fmt.Sprintf("at the base %.12s, so findings there count as new: %s", commit.ID, problem))
		}
	}
	entries := slices.DeleteFunc(old.entries, func(e gate.Entry) bool { return !l.checksFile(e.Path) })
	v.isNew = gate.Compare(now.entries, entries, renames).New
	return v, nil
}

// checksFile reports whether a file, named from the root, is one whose findings would be shown.
func (l *linter) checksFile(name string) bool {
	return strings.HasSuffix(name, ".go") && (l.scope.Settings.Tests || !strings.HasSuffix(name, "_test.go")) &&
		!strings.Contains("/"+name, "/vendor/") && !l.scope.Excludes(filepath.Join(l.scope.Root, name))
}

// findRenames compares the files themselves. Git's own detection misses a file that is not yet staged, or much changed.
func findRenames(now []gate.Entry, basePaths []string, root string) gate.Renames {
	renames := gate.Renames{Added: map[string]bool{}, Removed: map[string]bool{}}
	for _, entry := range now {
		renames.Added[entry.Path] = true
	}
	for _, name := range basePaths {
		delete(renames.Added, name)
	}
	if len(renames.Added) == 0 {
		return renames
	}
	for _, name := range basePaths {
		if !files.Exists(filepath.Join(root, name)) && !strings.Contains("/"+name, "/testdata/") {
			renames.Removed[name] = true
		}
	}
	return renames
}

// packagesToCompare returns the only folders of the base from which a current finding can have come.
func packagesToCompare(now []gate.Entry, basePaths []string, renames gate.Renames) []string {
	hasFindings, patterns := map[string]bool{}, map[string]bool{}
	for _, entry := range now {
		hasFindings[path.Dir(entry.Path)] = true
	}
	for _, name := range basePaths {
		if dir := path.Dir(name); hasFindings[dir] || renames.Removed[name] {
			patterns["./"+dir] = true
		}
	}
	return slices.Sorted(maps.Keys(patterns))
}
