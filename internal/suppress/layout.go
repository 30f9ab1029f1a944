package suppress

import (
	"go/ast"
	"go/token"
	"sync"
)

// span is the source from start up to, but not including, end.
type span struct {
	start, end token.Pos
}

func (s span) holds(pos token.Pos) bool {
	return s.start <= pos && pos < s.end
}

// layout says where the code of a file lies. Its lines are the real ones, whatever line directives say.
type layout struct {
	lines *token.File
	file  *ast.File
	// firstCode is the first place on each line where a node starts or ends.
	firstCode map[int]token.Pos
	// reach is the furthest end of the nodes that start on each line.
	reach map[int]token.Pos
}

// newLayout defers the work, since few files hold a directive.
func newLayout(lines *token.File, file *ast.File) func() *layout {
	return sync.OnceValue(func() *layout {
		l := &layout{lines, file, map[int]token.Pos{}, map[int]token.Pos{}}
		for node := range ast.Preorder(file) {
			switch node.(type) {
			case *ast.File, *ast.Comment, *ast.CommentGroup:
				continue
			}
			for _, pos := range []token.Pos{node.Pos(), node.End() - 1} {
				if first, ok := l.firstCode[l.line(pos)]; !ok || pos < first {
					l.firstCode[l.line(pos)] = pos
				}
			}
			start := l.line(node.Pos())
			l.reach[start] = max(l.reach[start], node.End())
		}
		return l
	})
}

// covered returns what a suppressing comment applies to: after code, its own line; above the package clause,
// the file; otherwise itself, its neighbouring comments and whatever starts on the line below them.
func (l *layout) covered(group *ast.CommentGroup, comment *ast.Comment) span {
	if comment.Pos() < l.file.Package {
		return span{l.file.FileStart, l.file.FileEnd}
	}
	line := l.line(comment.Pos())
	if first, ok := l.firstCode[line]; ok && first < comment.Pos() {
		return span{l.lines.LineStart(line), comment.End()}
	}
	below := l.line(group.End()) + 1
	if below > l.lines.LineCount() {
		return span{group.Pos(), group.End()}
	}
	// The middle of a chain of calls starts no node, but its line is still covered.
	return span{group.Pos(), max(l.reach[below], l.lineEnd(below))}
}

func (l *layout) line(pos token.Pos) int {
	return l.lines.PositionFor(pos, false).Line
}

func (l *layout) lineEnd(line int) token.Pos {
	if line == l.lines.LineCount() {
		return l.file.FileEnd
	}
	return l.lines.LineStart(line + 1)
}
