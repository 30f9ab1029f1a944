// Package source reads the files that findings point into.
package source

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"strings"

	"github.com/retrylint/retrylint/internal/driver"
)

// File is one parsed Go file.
type File struct {
	Text   []byte
	Lines  *token.File
	Syntax *ast.File
}

// Files maps the names of files to their content.
type Files map[string]*File

// Read reads each file that a finding or one of its steps lies in.
func Read(findings []driver.Finding) (Files, error) {
	files := Files{}
	for _, f := range findings {
		names := []string{f.File}
		for _, step := range f.Steps {
			names = append(names, step.File)
		}
		for _, name := range names {
			if files[name] != nil {
				continue
			}
			text, err := os.ReadFile(name)
			if err != nil {
				return nil, err
			}
			if files[name], err = Parse(name, text); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// Parse parses one file with its comments.
func Parse(name string, text []byte) (*File, error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	return &File{text, fset.File(syntax.FileStart), syntax}, nil
}

// Pos returns the position of a place. It stays inside a file that has shrunk since it was analysed.
func (f *File) Pos(at driver.Place) token.Pos {
	start := f.Lines.LineStart(min(max(at.Line, 1), f.Lines.LineCount()))
	return min(start+token.Pos(max(at.Column, 1)-1), f.Syntax.FileEnd)
}

// Line returns the text of a place's line before the place, and from it on.
func (f *File) Line(at driver.Place) (before, after string) {
	offset := f.Lines.Offset(f.Pos(at))
	start := bytes.LastIndexByte(f.Text[:offset], '\n') + 1
	rest, _, _ := bytes.Cut(f.Text[offset:], []byte("\n"))
	return strings.TrimPrefix(string(f.Text[start:offset]), "\ufeff"), strings.TrimSuffix(string(rest), "\r")
}
