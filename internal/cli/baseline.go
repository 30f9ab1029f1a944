package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/files"
	"github.com/retrylint/retrylint/internal/gate"
	"github.com/retrylint/retrylint/internal/report"
	"github.com/retrylint/retrylint/internal/spell"
)

// verdict says of each finding whether it is new.
type verdict struct {
	isNew []bool
	notes []string
}

// record writes the baseline, unless it would be incomplete.
func (l *linter) record(ctx context.Context) (outcome, error) {
	now, err := l.survey(ctx, l.scope)
	out := outcome{report.Report{Errors: now.Problems(l.scope.Dir)}, now.Notes}
	if err != nil {
		return out, err
	}
	if len(out.Errors) > 0 {
		return out, fmt.Errorf("%s was not written, because it would lack the findings of those packages", l.writeBaseline)
	}
	if err := gate.WriteBaseline(l.writeBaseline, now.entries); err != nil {
		return out, fmt.Errorf("writing %s: %w", l.writeBaseline, err)
	}
	out.notes = append(out.notes, fmt.Sprintf("wrote %s to %s", spell.Count(len(now.entries), "finding"), l.writeBaseline))
	return out, nil
}

func (l *linter) againstBaseline() (func(context.Context, survey) (verdict, error), error) {
	old, err := gate.ReadBaseline(l.baseline)
	return func(_ context.Context, now survey) (verdict, error) {
		comparison := gate.Compare(now.entries, old, gate.Renames{})
		v := verdict{isNew: comparison.New}
		for _, entry := range comparison.Gone {
			if l.wouldHaveFound(entry, now) {
				v.notes = append(v.notes, fmt.Sprintf("no longer occurs: %s: %s: %s (%s)", entry.Path, entry.Function, entry.Code, entry.Rule))
			}
		}
		if len(v.notes) > 0 {
			v.notes = append(v.notes, "remove such entries from "+l.baseline+", or write it again with -write-baseline")
		}
		return v, nil
	}, err
}

// wouldHaveFound reports whether this run looked where an entry points, so that its absence means something.
func (l *linter) wouldHaveFound(entry gate.Entry, now survey) bool {
	file := filepath.Join(l.scope.Root, entry.Path)
	if !files.Exists(file) {
		return true
	}
	dir := filepath.Dir(file)
	return now.Plan.Covers(dir) && l.scope.Settings.Enabled(entry.Rule) && l.checksFile(entry.Path) &&
		!slices.ContainsFunc(now.Broken, func(b driver.Broken) bool { return b.Dir != "" && files.Within(b.Dir, dir) })
}
