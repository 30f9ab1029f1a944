// Package scope turns a command line into what to analyse: the settings, and the packages of each module.
package scope

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/files"
	"github.com/retrylint/retrylint/internal/settings"
)

// noneOwn keeps a run that had nothing to report on from reading as a pass.
const noneOwn = "nothing was checked: none of your packages matched, and retrylint reports only in the main module, " +
	"not in the standard library or a dependency"

// Scope is what one run analyses. Its folders are absolute and free of links.
type Scope struct {
	// Dir is the working directory.
	Dir string
	// Root is the top of the repository; without one, of the workspace or the module; or else Dir.
	Root string
	// SettingsDir is where excluded paths start.
	SettingsDir string
	Settings    settings.Settings
	// Patterns are those of the go command. None means every module in and below Dir.
	Patterns []string
	// Tags is comma-separated.
	Tags string
}

// Options are the parts of a driver.Request that a command chooses.
type Options struct {
	WantUnits bool
	Progress  func(done, total int)
}

// Result is the outcome for all modules.
type Result struct {
	// Findings are sorted, and none lies in an excluded path.
	Findings []driver.Finding
	// Broken also holds the modules that could not be loaded.
	Broken []driver.Broken
	// Responses has one item for each module or workspace that was loaded.
	Responses []driver.Response
	// Notes say what was not checked. The user must be shown them.
	Notes []string
	Plan  Plan
}

// Analyse runs the driver on each module or workspace. An error means that nothing was analysed.
func (s Scope) Analyse(ctx context.Context, opts Options) (Result, error) {
	plan, err := s.Plan()
	if err != nil {
		return Result{}, err
	}
	result := Result{Plan: plan}
	for _, group := range plan.Groups {
		switch resp, err := s.run(ctx, group, opts); {
		case ctx.Err() != nil:
			return Result{}, context.Cause(ctx)
		case errors.Is(err, driver.ErrNoPackages) && len(group.optional) == len(group.Patterns):
			plan.skip(withoutCode, slices.Collect(maps.Values(group.optional))...)
		case err != nil && len(plan.Groups) == 1:
			return Result{}, err
		case err != nil:
			result.Broken = append(result.Broken, driver.Broken{Package: "module in " + files.Rel(s.Dir, group.Dir), Dir: group.Dir, Cause: err.Error()})
		default:
			result.Responses = append(result.Responses, resp)
			result.Findings = append(result.Findings, resp.Findings...)
			for _, broken := range resp.Broken {
				if module, ok := group.optional[broken.Package]; ok && broken.Dir == "" {
					plan.skip(withoutCode, module)
				} else {
					result.Broken = append(result.Broken, broken)
				}
			}
		}
	}
	result.Notes = plan.notes(s.Dir)
	if len(result.Responses)+len(result.Broken) == 0 {
		return result, errors.New("no Go packages to check")
	}
	if len(result.Broken) == 0 && !slices.ContainsFunc(result.Responses, func(resp driver.Response) bool { return resp.MatchedOwn }) {
		result.Notes = append(result.Notes, noneOwn)
	}
	result.Findings = slices.DeleteFunc(result.Findings, func(f driver.Finding) bool { return s.Excludes(f.File) })
	slices.SortStableFunc(result.Findings, func(a, b driver.Finding) int { return cmp.Compare(a.File, b.File) })
	result.Broken = slices.DeleteFunc(result.Broken, func(b driver.Broken) bool { return s.Excludes(b.Dir) })
	return result, nil
}

func (s Scope) run(ctx context.Context, group Group, opts Options) (driver.Response, error) {
	return driver.Run(ctx, driver.Request{
		Dir: group.Dir, NoWorkspace: group.NoWorkspace, Patterns: group.Patterns, Tags: s.Tags,
		Settings: s.Settings.ForAnalysis(), WantUnits: opts.WantUnits, Progress: opts.Progress,
	})
}

// Excludes reports whether the settings exclude a file or folder.
func (s Scope) Excludes(path string) bool {
	return s.Settings.Excludes(s.SettingsDir, path)
}

// realPath makes a path absolute and free of links. One that does not exist is left for the go command to refuse.
func (s Scope) realPath(path string) string {
	path = files.Abs(s.Dir, path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
