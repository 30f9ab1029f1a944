package gate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/retrylint/retrylint/internal/source"
)

// maxCode is the most characters of code that an entry spells out. A hash stands for the rest.
const maxCode = 100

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
