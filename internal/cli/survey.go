package cli

import (
	"context"
	"go/token"
	"slices"

	"github.com/retrylint/retrylint/internal/cli/console"
	"github.com/retrylint/retrylint/internal/cli/scope"
	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/gate"
	"github.com/retrylint/retrylint/internal/source"
	"github.com/retrylint/retrylint/internal/suppress"
)

// survey is every finding of one tree that no comment and no setting hides.
type survey struct {
	scope.Result
	sources source.Files
	// entries identify the findings, in the same order.
	entries []gate.Entry
}

func (l *linter) survey(ctx context.Context, of scope.Scope) (survey, error) {
	progress, stop := console.Progress(l.stderr)
	defer stop()
	result, err := of.Analyse(ctx, scope.Options{Progress: progress})
	s := survey{Result: result}
	if err != nil {
		return s, err
	}
	if s.sources, err = source.Read(s.Findings); err != nil {
		return s, err
	}
	nolint := map[string]func(token.Pos) bool{}
	for name, file := range s.sources {
		nolint[name] = suppress.Nolint(file.Lines, file.Syntax)
	}
	s.Findings = slices.DeleteFunc(s.Findings, func(f driver.Finding) bool { return nolint[f.File](s.sources[f.File].Pos(f.Place)) })
	s.entries = gate.Identify(s.Findings, s.sources, of.Root)
	return s, nil
}
