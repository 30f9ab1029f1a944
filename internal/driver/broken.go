package driver

import (
	"errors"
	"fmt"
	"go/build"
	"go/version"
	"strings"
)

// builtWith is the newest version of the language that this program's parser and type checker know.
var builtWith = build.Default.ReleaseTags[len(build.Default.ReleaseTags)-1]

// errOnlyTests is a fault only once the package is imported, so the go command does not list it.
var errOnlyTests = errors.New("it has only test files under these build tags")

// importError says that a package cannot be analysed because of another.
type importError struct {
	// culprit is the package at the end of the chain of imports, and cause its own fault.
	culprit string
	cause   error
}

func (e *importError) Error() string {
	return fmt.Sprintf("depends on %s: %v", e.culprit, e.cause)
}

// blame turns the fault of an imported package into that of its importer.
func blame(imported *node, err error) error {
	if _, passedOn := errors.AsType[*importError](err); passedOn {
		return err
	}
	return &importError{imported.Path(), err}
}

// obstacle returns what is known to be wrong with a package before any file is read.
func (n *node) obstacle() error {
	if n.err != nil {
		return n.err
	}
	if needs := version.Lang(n.goVersion()); version.Compare(needs, builtWith) > 0 {
		return fmt.Errorf("module %s needs %s, but %s", n.Module.Path, needs, rebuildAdvice(needs))
	}
	for _, imported := range n.imports {
		if imported.err != nil {
			return blame(imported, imported.err)
		}
		if len(imported.GoFiles)+len(imported.CgoFiles) == 0 {
			return blame(imported, errOnlyTests)
		}
	}
	return nil
}

func rebuildAdvice(needs string) string {
	return fmt.Sprintf("retrylint was built with %s: install it again with %s or later", builtWith, needs)
}

// cause words a package's fault for the user.
func (r *runner) cause(err error) string {
	text := err.Error()
	if inUse := version.Lang(r.env["GOVERSION"]); version.Compare(inUse, builtWith) > 0 && !strings.Contains(text, rebuildAdvice(inUse)) {
		text += fmt.Sprintf(" (the go command is %s, but %s)", inUse, rebuildAdvice(inUse))
	}
	return text
}
