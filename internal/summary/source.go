package summary

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/known"
)

// Source describes a package by what every driver knows before it reads any function body.
type Source struct {
	Path string
	// Module is the path of the package's module, if it has one.
	Module  string
	Imports []string
	// Standard is set for the standard library, and Dependency for any other package whose module has a version.
	Standard, Dependency bool
}

// Matters reports whether the package's function bodies can affect a finding.
func (s Source) Matters() bool {
	switch {
	case s.Standard:
		return false
	case !s.Dependency:
		return true
	case known.Unread(s.Path):
		return false
	}
	imports := func(paths ...string) bool {
		return slices.ContainsFunc(s.Imports, func(path string) bool { return slices.Contains(paths, path) })
	}
	// A client imports a protocol. A retry helper needs time, and has no use for system calls or reflection on types.
	return imports("net/http", "google.golang.org/grpc") ||
		imports("time", "context") && !imports("syscall", "unsafe", "golang.org/x/sys/unix", "encoding/binary", "go/ast", "unicode/utf8")
}

// ForTests reports whether a package of the given name lies in one of its module's test folders, or is a sample program.
func (s Source) ForTests(name string) bool {
	within, ok := strings.CutPrefix(s.Path, s.Module+"/")
	return ok && !s.Dependency && (known.InTestFolder(within) || known.InSampleFolder(within, name))
}

// The sizes in bytes up to which a dependency's function is read: any, and one whose signature is promising.
const (
	smallBody = 700
	largeBody = 8000
)

// ReadsBody reports whether a function of a package that matters is summarised.
// A loader may drop any other body before it checks types.
func (s Source) ReadsBody(file *ast.File, decl *ast.FuncDecl) bool {
	switch {
	case decl.Body == nil || isGenerated(file, s.Dependency):
		return false
	case !s.Dependency:
		return true
	}
	size := decl.Body.End() - decl.Body.Pos()
	return size <= smallBody || size <= largeBody && promising(decl)
}

// isGenerated reports whether a file holds RPC stubs, which are known by their signatures, or any generated code.
func isGenerated(file *ast.File, anyGenerator bool) bool {
	for _, group := range file.Comments {
		if group.Pos() > file.Package {
			break
		}
		for _, comment := range group.List {
			if rest, ok := strings.CutPrefix(comment.Text, "// Code generated "); ok {
				return anyGenerator || strings.Contains(rest, "protoc-gen")
			}
		}
	}
	return false
}

var promisingTypes = []string{"Context", "Request", "Response", "Client", "Option", "Duration", "Transport", "RoundTripper",
	"Conn", "Func", "Retr", "Back", "Interceptor", "Reader"}

// promising reports whether a signature mentions something that the model follows.
func promising(decl *ast.FuncDecl) (found bool) {
	mentions := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncType:
			found = found || node != decl.Type
		case *ast.Ident:
			found = found || slices.ContainsFunc(promisingTypes, func(word string) bool { return strings.Contains(node.Name, word) })
		}
		return !found
	}
	if ast.Inspect(decl.Type, mentions); decl.Recv != nil {
		ast.Inspect(decl.Recv, mentions)
	}
	return found
}
