package entries

import (
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/summary"
)

// Links tells which of the user's packages use which.
type Links struct {
	uses     map[string]map[string]bool
	commands []string
}

// Link reads the links of a library.
func Link(library *summary.Library) Links {
	links := Links{uses: map[string]map[string]bool{}}
	for _, pkg := range library.Own() {
		used := map[string]bool{}
		use := func(name string) { used[ir.PathOf(name)] = true }
		for _, fn := range pkg.Functions {
			fn.References(use)
			for _, block := range fn.Blocks {
				for i := range block.Instrs {
					use(block.Instrs[i].Type)
				}
			}
			for _, param := range fn.Params {
				use(param.Type)
			}
			for _, c := range fn.Constants {
				if c.Kind == ir.GlobalName {
					use(c.Text)
				}
			}
		}
		for _, t := range pkg.Types {
			for _, field := range t.Fields {
				use(field.Type)
			}
		}
		if links.uses[pkg.Path] = used; pkg.IsCommand() {
			links.commands = append(links.commands, pkg.Path)
		}
	}
	return links
}

// from returns some packages and all that they use.
func (l Links) from(paths ...string) map[string]bool {
	linked := map[string]bool{}
	for work := slices.Clone(paths); len(work) > 0; work = work[1:] {
		if used, own := l.uses[work[0]]; own && !linked[work[0]] {
			linked[work[0]] = true
			for path := range used {
				work = append(work, path)
			}
		}
	}
	return linked
}

// Beside returns the packages that a package uses, and those of each command that uses it.
func (l Links) Beside(path string) map[string]bool {
	users := slices.DeleteFunc(slices.Clone(l.commands), func(command string) bool { return !l.from(command)[path] })
	return l.from(append(users, path)...)
}
