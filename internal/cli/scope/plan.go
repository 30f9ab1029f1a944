package scope

import (
	"fmt"
	"go/build"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/driver/golist"
	"github.com/retrylint/retrylint/internal/files"
)

// Why a module is skipped.
const (
	outsidePattern = "a pattern stops at a nested go.mod; run retrylint with no packages to check every module"
	excluded       = "excluded by the settings"
	ignoredByGo    = "the go command ignores such folders; name a module's folder to check it"
	withoutCode    = "no Go package is built there"
)

// Plan divides the packages among the modules and workspaces that load them.
type Plan struct {
	Groups []Group
	// skipped maps a reason to folders.
	skipped map[string][]string
	// dirs are the folders that were named, and trees those that were named with all below them.
	dirs, trees []string
}

// Group is what one run of the go command can load.
type Group struct {
	golist.Tool
	Patterns []string
	// optional maps the patterns that may match nothing, because the user did not write them, to their modules.
	optional map[string]string
}

// Plan finds the modules that the patterns reach.
func (s Scope) Plan() (Plan, error) {
	p := Plan{skipped: map[string][]string{}}
	if len(s.Patterns) == 0 {
		err := p.addTree(s, s.Dir)
		return p, err
	}
	for _, pattern := range s.Patterns {
		if err := p.addPattern(s, pattern); err != nil {
			return Plan{}, err
		}
	}
	return p, nil
}

func (p *Plan) addPattern(s Scope, pattern string) error {
	slashed := filepath.ToSlash(pattern)
	isFile := strings.HasSuffix(pattern, ".go") && files.Exists(s.realPath(pattern))
	if !isFile && !build.IsLocalImport(slashed) && !filepath.IsAbs(pattern) {
		home, err := homeOf(s.Dir)
		p.add(home, pattern)
		return err
	}
	if dir, isTree := strings.CutSuffix(slashed, "/..."); isTree && !strings.Contains(dir, "...") {
		return p.addTree(s, s.realPath(dir))
	}
	path := s.realPath(pattern)
	p.dirs = append(p.dirs, path)
	home, err := homeOf(path)
	if home.module == "" && home.workspace == nil {
		home.dir = s.Dir
	}
	p.add(home, home.pattern(path))
	return err
}

// addTree adds dir/... and the nested modules that belong to the run: all of them if the user named no
// package or dir is in no module, and otherwise those of the same workspace.
func (p *Plan) addTree(s Scope, dir string) error {
	top, err := homeOf(dir)
	if err != nil {
		return err
	}
	everything := len(s.Patterns) == 0
	nested, ignored, err := findModules(dir, everything)
	if err != nil {
		return err
	}
	// A workspace may use a module in a folder that the search leaves out.
	for _, member := range top.workspace {
		if member != dir && files.Within(dir, member) && !slices.Contains(nested, member) {
			nested = append(nested, member)
			ignored = slices.DeleteFunc(ignored, func(folder string) bool { return files.Within(folder, member) })
		}
	}
	p.skip(ignoredByGo, ignored...)
	if top.module != "" || len(nested) == 0 {
		p.addAllBelow(top, dir, len(nested) > 0)
	}
	for _, module := range nested {
		switch home, err := homeOf(module); {
		case err != nil:
			return err
		case s.Excludes(module):
			p.skip(excluded, module)
		case everything || top.module == "" || home.dir == top.dir:
			p.addAllBelow(home, module, true)
		default:
			p.skip(outsidePattern, module)
		}
	}
	return nil
}

func (p *Plan) addAllBelow(h home, dir string, optional bool) {
	pattern := h.pattern(dir) + "/..."
	if group := p.add(h, pattern); optional {
		group.optional[pattern] = dir
	}
	p.trees = append(p.trees, dir)
}

func (p *Plan) add(h home, pattern string) Group {
	tool := golist.Tool{Dir: h.dir, NoWorkspace: h.alone}
	i := slices.IndexFunc(p.Groups, func(g Group) bool { return g.Tool == tool })
	if i < 0 {
		i = len(p.Groups)
		p.Groups = append(p.Groups, Group{Tool: tool, optional: map[string]string{}})
	}
	p.Groups[i].Patterns = append(p.Groups[i].Patterns, pattern)
	return p.Groups[i]
}

func (p *Plan) skip(reason string, dirs ...string) {
	p.skipped[reason] = append(p.skipped[reason], dirs...)
}

// Covers reports whether a folder pattern reaches the package in dir. It knows nothing of import paths.
func (p *Plan) Covers(dir string) bool {
	goMod, _ := files.FindUp(dir, "go.mod")
	return slices.Contains(p.dirs, dir) || slices.ContainsFunc(p.trees, func(tree string) bool {
		return files.Within(tree, dir) && files.Within(filepath.Dir(goMod), tree)
	})
}

// notes has one line for each reason to skip a module.
func (p *Plan) notes(workDir string) []string {
	var notes []string
	for _, reason := range slices.Sorted(maps.Keys(p.skipped)) {
		var names []string
		for _, dir := range slices.Compact(slices.Sorted(slices.Values(p.skipped[reason]))) {
			// Another pattern may have named it.
			if reason == withoutCode || !slices.Contains(p.trees, dir) {
				names = append(names, files.Rel(workDir, dir))
			}
		}
		if len(names) > 0 {
			notes = append(notes, fmt.Sprintf("skipped the modules in %s: %s", strings.Join(names, ", "), reason))
		}
	}
	return notes
}
