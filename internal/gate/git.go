package gate

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/files"
)

const shallowCure = "this clone is shallow: run git fetch --unshallow, or check out with fetch-depth: 0 on GitHub or GIT_DEPTH: 0 on GitLab"

// Commit is a commit of the repository whose work tree is Root.
type Commit struct {
	Root, ID string
}

// MergeBase returns the commit at which HEAD left rev.
func MergeBase(ctx context.Context, root, rev string) (Commit, error) {
	shallow, err := git(ctx, root, nil, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return Commit{}, fmt.Errorf("-base needs a git repository, but -baseline does not: %w", err)
	}
	fail := func(problem, cure string) (Commit, error) {
		if shallow == "true" {
			cure = shallowCure
		}
		return Commit{}, fmt.Errorf("-base %s: %s; %s", rev, problem, cure)
	}
	id, err := git(ctx, root, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil {
		return fail("no such commit", "check the name, or fetch it")
	}
	if id, err = git(ctx, root, nil, "merge-base", id, "HEAD"); err != nil {
		return fail("no merge base with HEAD", "name a revision that shares history with it")
	}
	return Commit{root, id}, nil
}

// Export writes the commit's files into dir, which must not exist, and returns their paths with forward slashes.
// It changes nothing in the repository. It avoids git archive, which leaves out what .gitattributes marks export-ignore.
func (c Commit) Export(ctx context.Context, dir string) ([]string, error) {
	return c.export(ctx, dir, dir+".index")
}

func (c Commit) export(ctx context.Context, dir, index string) ([]string, error) {
	env := []string{"GIT_INDEX_FILE=" + index, "GIT_LFS_SKIP_SMUDGE=1"}
	var staged string
	for _, command := range [][]string{
		{"read-tree", c.ID},
		{"checkout-index", "--all", "--prefix=" + filepath.ToSlash(dir) + "/"},
		{"ls-files", "--stage", "-z"},
	} {
		var err error
		if staged, err = git(ctx, c.Root, env, slices.Concat(privateIndex, command)...); err != nil {
			return nil, err
		}
	}
	var paths []string
	for record := range strings.FieldsFuncSeq(staged, func(r rune) bool { return r == 0 }) {
		meta, name, _ := strings.Cut(record, "\t")
		link, isSubmodule := strings.CutPrefix(meta, "160000 ")
		if !isSubmodule {
			paths = append(paths, name)
			continue
		}
		// Packages that need a submodule which is not here will be reported as not building.
		sub := Commit{filepath.Join(c.Root, name), strings.Fields(link)[0]}
		if !sub.available(ctx) {
			continue
		}
		inner, err := sub.export(ctx, filepath.Join(dir, name), index)
		if err != nil {
			return nil, err
		}
		for _, file := range inner {
			paths = append(paths, path.Join(name, file))
		}
	}
	return paths, nil
}

// privateIndex turns off what would tie a temporary index to the user's own, or write beside it.
var privateIndex = []string{
	"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull,
}

func (c Commit) available(ctx context.Context) bool {
	if !files.Exists(filepath.Join(c.Root, ".git")) {
		return false
	}
	_, err := git(ctx, c.Root, nil, "cat-file", "-e", c.ID)
	return err == nil
}

func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = dir
	// Git sets these for its hooks, and they would point a submodule's commands at the outer repository.
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "GIT_DIR=") || strings.HasPrefix(pair, "GIT_WORK_TREE=")
	}), env...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git: %w: %s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}
