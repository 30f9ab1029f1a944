// Package gate tells new findings from those of a baseline or of a base revision.
package gate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"
	"path"
	"path/filepath"

	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/files"
	"github.com/retrylint/retrylint/internal/source"
)

// Entry identifies a finding by what an unrelated edit leaves alone: never by its line or its message.
type Entry struct {
	// Path is relative to the root, with forward slashes.
	Path string `json:"path"`
	// Function is the enclosing declaration.
	Function string `json:"function"`
	Rule     string `json:"rule"`
	// Code is the reported expression without layout, comments or the bodies of func literals.
	Code string `json:"code"`
}

// Identify returns the entry of each finding.
func Identify(findings []driver.Finding, sources source.Files, root string) []Entry {
	entries := make([]Entry, len(findings))
	for i, f := range findings {
		file := sources[f.File]
		pos := file.Pos(f.Place)
		entries[i] = Entry{
			Path:     filepath.ToSlash(files.Rel(root, f.File)),
			Function: enclosingName(file.Syntax, pos),
			Rule:     f.Rule,
			Code:     shorten(codeAt(file, pos)),
		}
	}
	return entries
}

// Fingerprints returns a distinct hash for each entry. Equal entries are told apart by their order.
func Fingerprints(entries []Entry) []string {
	prints := make([]string, len(entries))
	seen := map[Entry]int{}
	for i, entry := range entries {
		key := entry.inPackage()
		seen[key]++
		sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %d", key.Rule, key.Path, key.Function, key.Code, seen[key]))
		prints[i] = fmt.Sprintf("%x", sum[:16])
	}
	return prints
}

// inPackage forgets the file's name, since a function may move between the files of its package.
func (e Entry) inPackage() Entry {
	e.Path = path.Dir(e.Path)
	return e
}

func compareEntries(a, b Entry) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Function, b.Function), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Code, b.Code))
}

// enclosingName names the function, method or package variable around pos. A function's doc comment is part of it.
func enclosingName(file *ast.File, pos token.Pos) string {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if holds(decl, pos) || decl.Doc != nil && holds(decl.Doc, pos) {
				return receiverPrefix(decl) + decl.Name.Name
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if value, ok := spec.(*ast.ValueSpec); ok && holds(value, pos) {
					return value.Names[0].Name
				}
			}
		}
	}
	return ""
}

func receiverPrefix(decl *ast.FuncDecl) string {
	if decl.Recv.NumFields() > 0 {
		for node := range ast.Preorder(decl.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name + "."
			}
		}
	}
	return ""
}

func holds(node ast.Node, pos token.Pos) bool {
	return node.Pos() <= pos && pos < node.End()
}
