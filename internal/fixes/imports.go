package fixes

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"
)

var randPaths = []string{"math/rand/v2", "math/rand"}

// importedAs returns the name under which one of these packages can be used at pos.
func (s *source) importedAs(pos token.Pos, paths ...string) (string, bool) {
	for _, spec := range s.file.Imports {
		name := s.info.PkgNameOf(spec)
		if name != nil && slices.Contains(paths, name.Imported().Path()) && s.lookup(name.Name(), pos) == name {
			return name.Name(), true
		}
	}
	return "", false
}

// importOf returns the spec that declares name, and the declaration that holds it.
func (s *source) importOf(name types.Object) (*ast.ImportSpec, *ast.GenDecl) {
	for c, spec := range nodes[*ast.ImportSpec](s.root) {
		if s.info.PkgNameOf(spec) == name {
			return spec, c.Parent().Node().(*ast.GenDecl)
		}
	}
	return nil, nil
}

// importRand returns a name for math/rand at pos, or "" if none is free. If the import is missing, the edit adds it
// to the declaration that imports neighbour. All fixes in a file pick the same name, so drivers merge their edits.
func (s *source) importRand(pos token.Pos, neighbour types.Object) (string, []analysis.TextEdit) {
	if name, ok := s.importedAs(pos, randPaths...); ok {
		return name, nil
	}
	path := "math/rand"
	if version.Compare(cmp.Or(s.info.FileVersions[s.file], s.pkg.GoVersion()), "go1.22") >= 0 {
		path = "math/rand/v2"
	}
	name, text := "rand", strconv.Quote(path)
	if s.taken(name, s.file, pos) {
		name, text = "mathrand", "mathrand "+text
	}
	if s.taken(name, s.file, pos) {
		return "", nil
	}
	spec, decl := s.importOf(neighbour)
	if !decl.Lparen.IsValid() {
		return name, []analysis.TextEdit{insert(startOf(decl, decl.Doc), "import "+text+"\n")}
	}
	// Drivers format the file afterwards, which sorts the group.
	return name, []analysis.TextEdit{insert(startOf(spec, spec.Doc), text+"\n\t")}
}

func startOf(node ast.Node, doc *ast.CommentGroup) token.Pos {
	if doc != nil {
		return doc.Pos()
	}
	return node.Pos()
}

// taken reports whether name means something at pos, or is written anywhere in region.
func (s *source) taken(name string, region ast.Node, pos token.Pos) bool {
	return s.lookup(name, pos) != nil || contains(region, func(id *ast.Ident) bool { return id.Name == name })
}

// removeImport deletes the import that declares name, unless that shares its line with other code.
func (s *source) removeImport(name types.Object) (analysis.TextEdit, bool) {
	spec, decl := s.importOf(name)
	if len(decl.Specs) == 1 {
		return replace(decl, ""), true
	}
	line := s.line(spec.Pos())
	shared := line == s.line(decl.Lparen) || line == s.line(decl.Rparen) ||
		slices.ContainsFunc(decl.Specs, func(other ast.Spec) bool { return other != spec && s.line(other.Pos()) == line })
	if shared {
		return analysis.TextEdit{}, false
	}
	file := s.fset.File(spec.Pos())
	return analysis.TextEdit{Pos: file.LineStart(line), End: file.LineStart(line + 1)}, true
}
