package golist

import (
	"go/version"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/retrylint/retrylint/internal/files"
)

// SourceDir stands for the package's folder in the C compiler's flags, as it does in a #cgo line.
const SourceDir = "${SRCDIR}"

// Package is a package as `go help list` describes it.
type Package struct {
	// ImportPath is unique in a listing: that of a package built for a test ends in " [p.test]".
	ImportPath         string
	Name, Dir, ForTest string
	Standard, DepOnly  bool
	Module             *Module
	Error              *Error

	GoFiles, CgoFiles                    []string
	CgoCPPFLAGS, CgoCFLAGS, CgoPkgConfig []string

	// Imports holds ImportPaths. ImportMap gives them for the paths in the source, where those differ.
	Imports   []string
	ImportMap map[string]string

	// Release names the published version that the files belong to. It is empty if they can be edited.
	Release string `json:"-"`
}

// fields names what Package holds. Asking for no more spares the go command work, and the search for embedded files.
const fields = "ImportPath,Name,Dir,ForTest,Standard,DepOnly,Module,Error," +
	"GoFiles,CgoFiles,CgoCPPFLAGS,CgoCFLAGS,CgoPkgConfig,Imports,ImportMap"

// Module is the module that a package belongs to.
type Module struct {
	Path, Version, GoVersion, Sum string
	Replace                       *Module
}

// Error is why a package cannot be loaded.
type Error struct {
	Pos, Err string
}

func (e *Error) Error() string {
	if e.Pos == "" {
		return e.Err
	}
	return e.Pos + ": " + e.Err
}

// Path returns the import path without the mark of a test variant.
func (p *Package) Path() string {
	path, _, _ := strings.Cut(p.ImportPath, " [")
	return path
}

// embedError matches the complaint about a file that a test embeds. Such a file has no bearing on the analysis.
var embedError = regexp.MustCompile(`^pattern .+: no matching files found$`)

// complete fills in what the go command, run in dir, leaves implied.
func (p *Package) complete(dir string, env Env) {
	if p.Error != nil && embedError.MatchString(p.Error.Err) {
		p.Error = nil
	}
	if p.Error != nil && p.Error.Pos != "" {
		p.Error.Pos = files.Abs(dir, p.Error.Pos)
	}
	switch {
	case p.Standard && version.IsValid(env["GOVERSION"]):
		p.Release = env["GOVERSION"]
	case p.Module != nil && strings.HasPrefix(p.Dir, filepath.Clean(env["GOMODCACHE"])+string(filepath.Separator)):
		module := p.Module
		if module.Replace != nil {
			module = module.Replace
		}
		if module.Version != "" {
			p.Release = module.Path + "@" + module.Version + " " + module.Sum
		}
	}
	if len(p.CgoFiles) > 0 && p.Release == "" {
		p.relocateFlags(env.root())
	}
}

// relocateFlags spells the paths in the C compiler's flags from SourceDir, as the go command has made them absolute.
func (p *Package) relocateFlags(root string) {
	paths := strings.NewReplacer(
		filepath.ToSlash(p.Dir), SourceDir,
		filepath.ToSlash(root)+"/", SourceDir+"/"+filepath.ToSlash(files.Rel(p.Dir, root))+"/",
	)
	for _, flags := range [][]string{p.CgoCPPFLAGS, p.CgoCFLAGS} {
		for i, flag := range flags {
			flags[i] = paths.Replace(filepath.ToSlash(flag))
		}
	}
}
