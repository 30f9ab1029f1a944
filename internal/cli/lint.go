package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"

	"github.com/retrylint/retrylint/internal/cli/console"
	"github.com/retrylint/retrylint/internal/cli/scope"
	"github.com/retrylint/retrylint/internal/gate"
	"github.com/retrylint/retrylint/internal/report"
	"github.com/retrylint/retrylint/internal/settings"
	"github.com/retrylint/retrylint/internal/spell"
)

// linter is one run of the plain command.
type linter struct {
	options
	scope          scope.Scope
	format         report.Format
	stdout, stderr io.Writer
	// compare, if set, tells the new findings from the old.
	compare func(context.Context, survey) (verdict, error)
}

// outcome is what a run has to show.
type outcome struct {
	report.Report
	notes []string
}

func lint(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	l := &linter{stdout: stdout, stderr: stderr}
	flags := l.flagSet()
	patterns, err := console.ParseFlags(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return console.Show(usage+console.FlagHelp(flags)+"\n"+ruleList(), stdout, stderr)
	case err != nil:
		console.Notef(stderr, "%v", err)
		return console.WrongUsage
	case l.version:
		return console.Show(versionText(), stdout, stderr)
	}
	if err := l.prepare(ctx, patterns); err != nil {
		console.Notef(stderr, "%v", err)
		return console.WrongUsage
	}
	switch {
	case l.writeBaseline != "":
		return l.finish(l.record(ctx))
	case l.diff:
		return l.finish(l.showFixes(ctx))
	case l.fix:
		return l.finish(l.applyFixes(ctx))
	}
	return l.finish(l.check(ctx))
}

// prepare finds every mistake in the usage before the slow work starts.
func (l *linter) prepare(ctx context.Context, patterns []string) (err error) {
	if l.format, err = report.Named(l.options.format); err != nil {
		return err
	}
	if l.options.format == "text" && console.IsTerminal(l.findingsTo()) {
		l.format = report.Terminal(console.WantsColour(l.findingsTo()))
	}
	if err := l.conflict(); err != nil {
		return err
	}
	if l.scope, err = l.options.scope.Resolve(patterns); err != nil {
		return err
	}
	switch {
	case l.writeBaseline != "":
		err = gate.CheckOverwrite(l.writeBaseline)
	case l.baseline != "":
		l.compare, err = l.againstBaseline()
	case l.base != "":
		l.compare, err = l.againstBase(ctx)
	}
	return err
}

// findingsTo leaves stdout to the patch, if there is one.
func (l *linter) findingsTo() io.Writer {
	if l.diff {
		return l.stderr
	}
	return l.stdout
}

// check analyses the packages and returns the findings that are not old.
func (l *linter) check(ctx context.Context) (outcome, error) {
	now, err := l.survey(ctx, l.scope)
	out := outcome{report.Report{Sources: now.sources, Errors: now.Problems(l.scope.Dir)}, now.Notes}
	if err != nil {
		return out, err
	}
	var old verdict
	if l.compare != nil {
		if old, err = l.compare(ctx, now); err != nil {
			return out, err
		}
	}
	for i, fingerprint := range gate.Fingerprints(now.entries) {
		if f := now.Findings[i]; l.compare == nil || old.isNew[i] {
			out.Findings = append(out.Findings, report.Finding{Finding: f, Severity: l.scope.Settings.SeverityOf(f.Rule), Fingerprint: fingerprint})
		}
	}
	out.notes = append(out.notes, old.notes...)
	if hidden := len(now.Findings) - len(out.Findings); hidden > 0 {
		out.notes = append(out.notes, spell.Count(hidden, "old finding")+" not shown")
	}
	return out, nil
}

// finish writes the outcome and returns the exit code. A run that failed still gets a well-formed report.
func (l *linter) finish(out outcome, err error) int {
	if err != nil {
		out.Errors = append(out.Errors, err.Error())
	}
	out.Dir, out.Root, out.Version = l.scope.Dir, l.scope.Root, version()
	if err := l.format.Write(l.findingsTo(), out.Report); err != nil {
		out.Errors = append(out.Errors, fmt.Sprintf("writing the report: %v", err))
	}
	for _, note := range slices.Concat(out.notes, out.Errors) {
		console.Notef(l.stderr, "%s", note)
	}
	switch {
	case len(out.Errors) > 0:
		return console.NotAnalysed
	case slices.ContainsFunc(out.Findings, func(f report.Finding) bool { return f.Severity == settings.Error }):
		return console.Findings
	}
	return console.Clean
}
