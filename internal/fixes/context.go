package fixes

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

var rootContexts = []string{"context.Background", "context.TODO"}

// passContext gives the caller's context to http.NewRequest, or puts it in the place of Background or TODO.
func (s *source) passContext(pos token.Pos) []analysis.TextEdit {
	if call, ok := s.packageCallAt(pos, "net/http.NewRequest"); ok {
		ctx, ok := s.callersContext(call.at)
		// A lone argument is a call with three results, and can have no other beside it.
		if !ok || len(call.Args) == 1 {
			return nil
		}
		return []analysis.TextEdit{replace(call.name, "NewRequestWithContext"), insert(call.Args[0].Pos(), ctx+", ")}
	}
	call, ok := s.packageCallAt(pos, rootContexts...)
	if !ok {
		return nil
	}
	ctx, ok := s.callersContext(call.at)
	if !ok || s.assignedTo(call.at, ctx) {
		return nil
	}
	return s.withContextImportSettled(call, replace(call, ctx))
}

func (s *source) callersContext(at inspector.Cursor) (string, bool) {
	// Deferred code runs when the context may be done.
	if _, deferred := innermost(at, (*ast.DeferStmt)(nil)); deferred {
		return "", false
	}
	return contextSearch{source: s, at: at, callersOnly: true}.find()
}

// assignedTo reports whether the fix would only write ctx = ctx.
func (s *source) assignedTo(call inspector.Cursor, ctx string) bool {
	assignment, ok := call.Parent().Node().(*ast.AssignStmt)
	return ok && assignment.Tok == token.ASSIGN &&
		slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool { return s.text(target) == ctx })
}

// withContextImportSettled completes an edit that removes one use of package context.
//
// If every use may be fixed, no single fix knows whether the import will still be needed, and golangci-lint removes
// no imports. Then the last use is left for the next run, when it is the only one.
func (s *source) withContextImportSettled(call packageCall, edit analysis.TextEdit) []analysis.TextEdit {
	name := s.info.Uses[call.qualifier]
	var uses []*ast.Ident
	for _, id := range nodes[*ast.Ident](s.root) {
		if s.info.Uses[id] == name {
			uses = append(uses, id)
		}
	}
	if len(uses) == 1 {
		if removal, ok := s.removeImport(name); ok {
			return []analysis.TextEdit{removal, edit}
		}
		return nil
	}
	if call.qualifier == uses[len(uses)-1] && !slices.ContainsFunc(uses, s.survivesFixes) {
		return nil
	}
	return []analysis.TextEdit{edit}
}

func (s *source) survivesFixes(use *ast.Ident) bool {
	call, ok := s.packageCallAt(use.Pos(), rootContexts...)
	if ok {
		_, ok = s.callersContext(call.at)
	}
	return !ok
}
