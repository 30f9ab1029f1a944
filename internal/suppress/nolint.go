package suppress

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
)

var nolint = regexp.MustCompile(`(?i)^//\s*nolint:\s*([\w-]+\s*,\s*)*retrylint\s*($|,|\s|//)`)

// Nolint returns a test of whether a //nolint comment that names retrylint covers a place in the file.
// Only the command asks: inside golangci-lint, a finding that we had hidden would make the comment look unused.
func Nolint(lines *token.File, file *ast.File) func(token.Pos) bool {
	layout := newLayout(lines, file)
	var spans []span
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if nolint.MatchString(comment.Text) {
				spans = append(spans, layout().covered(group, comment))
			}
		}
	}
	return func(pos token.Pos) bool {
		return slices.ContainsFunc(spans, func(s span) bool { return s.holds(pos) })
	}
}
