package driver

import (
	"cmp"
	"context"
	"errors"
	"go/token"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/retrylint/retrylint/internal/check"
	"github.com/retrylint/retrylint/internal/summary"
)

func run(ctx context.Context, req Request) (Response, error) {
	roots, err := packages.Load(&packages.Config{
		Context: ctx, Dir: req.Dir, Tests: req.Settings.Tests, BuildFlags: []string{"-tags=" + req.Tags},
		Mode: packages.LoadAllSyntax | packages.NeedModule,
	}, req.Patterns...)
	if err != nil {
		return Response{}, err
	}
	if len(roots) == 0 {
		return Response{}, errors.New("no Go packages match " + strings.Join(req.Patterns, " "))
	}
	var resp Response
	facts := map[*packages.Package]*summary.Fact{}
	for p := range packages.Postorder(roots) {
		if strings.HasSuffix(p.ID, ".test") {
			continue
		}
		root := slices.Contains(roots, p)
		if root {
			resp.Matched = append(resp.Matched, p.PkgPath)
		}
		if p.IllTyped {
			cause := "imports a broken package"
			if len(p.Errors) > 0 {
				cause = p.Errors[0].Error()
			}
			resp.Broken = append(resp.Broken, Broken{p.PkgPath, p.Dir, cause})
			continue
		}
		in := check.Package{Fset: p.Fset, Files: p.Syntax, Types: p.Types, Info: p.TypesInfo, Source: summary.Source{
			Path: p.PkgPath, Imports: slices.Sorted(maps.Keys(p.Imports)),
			Standard: p.Module == nil && !root, Dependency: p.Module != nil && p.Module.Version != "",
		}}
		for _, path := range in.Imports {
			if fact := facts[p.Imports[path]]; fact != nil {
				in.Imported = append(in.Imported, fact)
			}
		}
		result, err := check.Run(in, req.Settings, root)
		if err != nil {
			resp.Broken = append(resp.Broken, Broken{p.PkgPath, p.Dir, err.Error()})
			continue
		}
		facts[p] = result.Fact
		place := func(pos token.Pos) Place {
			at := p.Fset.PositionFor(pos, false)
			return Place{at.Filename, at.Line, at.Column}
		}
		for _, d := range result.Diagnostics {
			f := Finding{Place: place(d.Pos), Rule: d.Category, Message: d.Message, Package: p.PkgPath, HasFix: len(d.SuggestedFixes) > 0}
			for _, step := range d.Related {
				f.Steps = append(f.Steps, Step{place(step.Pos), step.Message})
			}
			resp.Findings = append(resp.Findings, f)
		}
	}
	order := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	}
	slices.SortFunc(resp.Findings, order)
	resp.Findings = slices.CompactFunc(resp.Findings, func(a, b Finding) bool { return order(a, b) == 0 })
	return resp, nil
}
