package driver

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/retrylint/retrylint/internal/summary"
)

// respond gathers the outcomes, in an order that does not depend on how the work was scheduled.
func (r *runner) respond(nodes []*node, unmatched []string) Response {
	var resp Response
	for _, pattern := range unmatched {
		resp.Broken = append(resp.Broken, Broken{Package: pattern, Cause: "the pattern matches no packages"})
	}
	// A package comes before its test variants, which repeat its findings and its faults.
	slices.SortFunc(nodes, func(a, b *node) int { return cmp.Compare(a.ImportPath, b.ImportPath) })
	for _, n := range nodes {
		if n.DepOnly {
			continue
		}
		resp.MatchedOwn = resp.MatchedOwn || n.own()
		if n.ForTest == "" {
			resp.Matched = append(resp.Matched, n.Path())
		}
		if n.err != nil {
			resp.Broken = append(resp.Broken, Broken{n.Path(), n.Dir, r.cause(n.err)})
		}
		for _, f := range n.findings {
			f.File = filepath.Join(n.Dir, f.File)
			for i := range f.Steps {
				f.Steps[i].File = filepath.Join(n.Dir, f.Steps[i].File)
			}
			resp.Findings = append(resp.Findings, f)
		}
	}
	resp.Broken = sortedSet(resp.Broken, func(a, b Broken) int { return cmp.Compare(a.Package, b.Package) })
	resp.Findings = sortedSet(resp.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	if r.WantUnits {
		resp.Units = units(nodes)
	}
	return resp
}

// units returns the fullest unit of each package, leaving tests out.
func units(nodes []*node) []*summary.Unit {
	var all []*summary.Unit
	for _, n := range nodes {
		switch {
		case n.ForTest != "":
		case n.whole != nil:
			all = append(all, n.whole)
		case n.fact != nil:
			if i := slices.IndexFunc(n.fact.Units, func(u *summary.Unit) bool { return u.Path == n.Path() }); i >= 0 {
				all = append(all, n.fact.Units[i])
			}
		}
	}
	return all
}

// sortedSet sorts items and keeps the first of those that compare equal.
func sortedSet[T any](items []T, compare func(a, b T) int) []T {
	slices.SortStableFunc(items, compare)
	return slices.CompactFunc(items, func(a, b T) bool { return compare(a, b) == 0 })
}
