package fixes

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// addJitter scales a wait by a random factor from 0.5 to 1. Unlike d/2 + rand.N(d/2), that evaluates d once and
// cannot panic on 0. It never lengthens the wait, so a ceiling still holds.
func (s *source) addJitter(pos token.Pos) []analysis.TextEdit {
	call, ok := s.packageCallAt(pos, "time.Sleep", "time.After", "time.NewTimer")
	if !ok {
		return nil
	}
	wait := call.Args[0]
	if !s.hasOwnType(wait) || s.drawsRandom(wait) || !s.predeclared("float64", pos) {
		return nil
	}
	rand, edits := s.importRand(pos, s.info.Uses[call.qualifier])
	if rand == "" {
		return nil
	}
	// Replacing the parentheses keeps clear of edits at the ends of the argument.
	return append(edits,
		analysis.TextEdit{Pos: call.Lparen, End: call.Lparen + 1, NewText: []byte("(" + call.qualifier.Name + ".Duration(float64(")},
		insert(wait.End(), ") * (0.5 + "+rand+".Float64()/2))"),
	)
}

// drawsRandom reports a wait whose author tried jitter already: that wants mending, not a second layer.
func (s *source) drawsRandom(wait ast.Expr) bool {
	return contains(wait, func(id *ast.Ident) bool {
		fn, ok := s.info.Uses[id].(*types.Func)
		return ok && fn.Pkg() != nil && slices.Contains(randPaths, fn.Pkg().Path())
	})
}

// hasOwnType reports whether expr keeps its type in another context, which 1<<n does not.
func (s *source) hasOwnType(expr ast.Expr) bool {
	switch e := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		return false
	case *ast.Ident:
		return !isBasic(s.info.ObjectOf(e).Type(), types.IsUntyped)
	case *ast.SelectorExpr:
		return s.hasOwnType(e.Sel)
	case *ast.UnaryExpr:
		return s.hasOwnType(e.X)
	case *ast.BinaryExpr:
		return s.hasOwnType(e.X) || e.Op != token.SHL && e.Op != token.SHR && s.hasOwnType(e.Y)
	}
	return true
}
