package scope

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Problems names each broken package with its cause.
func (r Result) Problems(dir string) []string {
	var problems []string
	for _, broken := range r.Broken {
		problems = append(problems, fmt.Sprintf("cannot analyse %s: %s", broken.Package, ShortenPaths(broken.Cause, dir)))
	}
	return problems
}

// ShortenPaths makes the paths below dir in a message relative.
func ShortenPaths(message, dir string) string {
	if filepath.Dir(dir) == dir {
		return message
	}
	return strings.ReplaceAll(message, dir+string(filepath.Separator), "")
}
