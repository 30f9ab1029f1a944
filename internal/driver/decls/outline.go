// Package decls reduces a package to what its importers can see.
package decls

import "bytes"

// Outline returns Go source without comments, and with function bodies and composite literals emptied.
// Every declaration keeps its type and its line. It is many times faster than the parser, which it spares most of a file.
func Outline(src []byte) []byte {
	out := make([]byte, 0, len(src)/4)
	counted := false // the next literal is of a type [...]T, so its elements make up its type
	for i := 0; i < len(src); {
		start := i
		i = nextMark(src, i)
		out = append(out, src[start:i]...)
		if i == len(src) {
			break
		}
		end, comment := skipMark(src, i)
		switch {
		case comment:
			out = appendNewlines(append(out, ' '), src[i:end])
		case src[i] != '{' || endsInWord(out, "struct") || endsInWord(out, "interface"):
			counted = counted || src[i] == ']' && bytes.HasSuffix(trimSpace(out), []byte("..."))
			out = append(out, src[i:end]...)
		case counted:
			counted = false
			out = append(out, '{')
		default:
			var closed bool
			end, closed = skipBlock(src, i)
			out = appendNewlines(append(out, '{'), src[i:end])
			if closed {
				out = append(out, '}')
			}
		}
		i = end
	}
	return out
}

var marks = [256]bool{'{': true, '}': true, ']': true, '/': true, '"': true, '\'': true, '`': true}

// nextMark returns the index of the first byte from i on that needs a closer look.
func nextMark(src []byte, i int) int {
	for i < len(src) && !marks[src[i]] {
		i++
	}
	return i
}

// skipMark returns the end of the comment, literal or single byte at i.
func skipMark(src []byte, i int) (end int, comment bool) {
	after := func(from int, closer string) int {
		if n := bytes.Index(src[from:], []byte(closer)); n >= 0 {
			return from + n + len(closer)
		}
		return len(src)
	}
	switch quote := src[i]; {
	case quote == '`':
		return after(i+1, "`"), false
	case quote == '"' || quote == '\'':
		for i++; i < len(src) && src[i] != quote; i++ {
			if src[i] == '\\' {
				i++
			}
		}
	case bytes.HasPrefix(src[i:], []byte("//")):
		return after(i+2, "\n"), true
	case bytes.HasPrefix(src[i:], []byte("/*")):
		return after(i+2, "*/"), true
	}
	return min(i+1, len(src)), false
}

// skipBlock returns the end of the braces that open at i, and whether they close.
func skipBlock(src []byte, i int) (end int, closed bool) {
	for depth := 0; i < len(src); i = nextMark(src, i) {
		switch src[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1, true
			}
		}
		i, _ = skipMark(src, i)
	}
	return len(src), false
}

func appendNewlines(out, skipped []byte) []byte {
	for range bytes.Count(skipped, []byte("\n")) {
		out = append(out, '\n')
	}
	return out
}

func trimSpace(text []byte) []byte {
	return bytes.TrimRight(text, " \t\r\n")
}

func endsInWord(text []byte, word string) bool {
	before, found := bytes.CutSuffix(trimSpace(text), []byte(word))
	if !found || len(before) == 0 {
		return found
	}
	c := before[len(before)-1]
	inName := c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
	return !inName
}
