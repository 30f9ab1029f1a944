// Package gate tells new findings from those of a baseline or of a base revision.
package gate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/files"
	"github.com/retrylint/retrylint/internal/source"
)

// maxCode is the most characters of code that an entry spells out. A hash stands for the rest.
const maxCode = 100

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

// codeAt returns the comment at pos, or else the widest call that starts there, or else the narrowest node around it.
func codeAt(file *source.File, pos token.Pos) string {
	for _, group := range file.Syntax.Comments {
		if i := slices.IndexFunc(group.List, func(c *ast.Comment) bool { return holds(c, pos) }); i >= 0 {
			return strings.Join(strings.Fields(group.List[i].Text), " ")
		}
	}
	around, _ := astutil.PathEnclosingInterval(file.Syntax, pos, pos+1)
	node := around[0]
	for _, outer := range around {
		if _, isCall := outer.(*ast.CallExpr); isCall && outer.Pos() == pos {
			node = outer
		}
	}
	return joinTokens(withoutBlocks(file, node))
}

// withoutBlocks returns a node's text with each block emptied, so that editing a closure does not renew its caller's finding.
func withoutBlocks(file *source.File, node ast.Node) []byte {
	var text []byte
	from := file.Lines.Offset(node.Pos())
	ast.Inspect(node, func(inner ast.Node) bool {
		block, isBlock := inner.(*ast.BlockStmt)
		if isBlock {
			text = append(text, file.Text[from:file.Lines.Offset(block.Lbrace)+1]...)
			from = file.Lines.Offset(block.Rbrace)
		}
		return !isBlock
	})
	return append(text, file.Text[from:file.Lines.Offset(node.End())]...)
}

// joinTokens spells code in one way, however it was laid out.
func joinTokens(code []byte) string {
	var scan scanner.Scanner
	scan.Init(token.NewFileSet().AddFile("", -1, len(code)), code, nil, 0)
	var out strings.Builder
	for last := token.ILLEGAL; ; {
		_, tok, text := scan.Scan()
		switch tok {
		case token.EOF:
			return out.String()
		case token.SEMICOLON:
			continue
		case token.COMMA:
			text = "" // written with the next token, unless it is a trailing one
		case token.INT, token.FLOAT, token.IMAG:
			text = strings.ToLower(text) // as gofmt does to prefixes and exponents
		default:
			text = cmp.Or(text, tok.String())
		}
		switch {
		case last == token.COMMA && tok != token.RPAREN && tok != token.RBRACE && tok != token.RBRACK:
			out.WriteString(", ")
		case isWord(last) && isWord(tok):
			out.WriteByte(' ')
		}
		out.WriteString(text)
		last = tok
	}
}

func isWord(tok token.Token) bool {
	return tok.IsLiteral() || tok.IsKeyword()
}

func shorten(code string) string {
	if utf8.RuneCountInString(code) <= maxCode {
		return code
	}
	sum := sha256.Sum256([]byte(code))
	return fmt.Sprintf("%.*s... %x", maxCode, code, sum[:6])
}
