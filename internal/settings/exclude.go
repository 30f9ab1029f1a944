package settings

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Excludes reports whether an Exclude pattern, taken from root, matches the file or a folder that holds it.
//
// Patterns read as in .gitignore: one with no slash before its end matches at any depth,
// any other starts at root, and ** stands for any number of folders.
func (s Settings) Excludes(root, file string) bool {
	rel, err := filepath.Rel(root, file)
	if err != nil || rel == "." || !filepath.IsLocal(rel) {
		return false
	}
	names := strings.Split(filepath.ToSlash(rel), "/")
	return slices.ContainsFunc(s.Exclude, func(pattern string) bool { return matchesStart(globs(pattern), names) })
}

// globs splits a pattern into one glob for each path element.
func globs(pattern string) []string {
	// path.Match would take the ! of [!a] for a member of the class.
	pattern = strings.ReplaceAll(strings.TrimSuffix(pattern, "/"), "[!", "[^")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	// People write packages as ./gen/... from habit.
	pattern = strings.TrimSuffix(pattern, "/...")
	return strings.Split(strings.TrimPrefix(path.Clean(pattern), "/"), "/")
}

// matchesStart reports whether the globs match the first elements of a path.
func matchesStart(globs, names []string) bool {
	// reached[i] is set if the globs so far can match names[:i].
	reached := make([]bool, len(names)+1)
	reached[0] = true
	for _, glob := range globs {
		next := make([]bool, len(reached))
		for i := range next {
			switch {
			case glob == "**":
				next[i] = reached[i] || i > 0 && next[i-1]
			case i > 0 && reached[i-1]:
				next[i], _ = path.Match(glob, names[i-1]) // checkPattern has refused bad globs
			}
		}
		reached = next
	}
	return slices.Contains(reached, true)
}

func checkPattern(pattern string) error {
	if strings.ContainsAny(strings.ReplaceAll(pattern, "[^", "["), `\^$|`) || strings.HasPrefix(pattern, "!") {
		return errors.New("want a glob with forward slashes, such as internal/**/*_mock.go, not a regular expression or negation")
	}
	for _, glob := range globs(pattern) {
		if glob == "" || glob == "." || glob == ".." {
			return errors.New("want a path below the folder that the settings apply to")
		}
		if _, err := path.Match(glob, ""); err != nil {
			return err
		}
	}
	return nil
}
