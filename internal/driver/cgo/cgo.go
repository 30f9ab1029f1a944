// Package cgo turns the files that import "C" into plain Go, without compiling the package's C sources.
package cgo

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/driver/golist"
)

// Variables names the go command's variables that a translation depends on.
var Variables = []string{"CC", "CGO_CPPFLAGS", "CGO_CFLAGS", "PKG_CONFIG"}

// Imports lists what translated files import beside the imports of their source.
var Imports = []string{"runtime/cgo", "syscall", "unsafe"}

// typesFile is the file in which cgo declares the names that come from C.
const typesFile = "_cgo_gotypes.go"

// File is a translated file, under the name of its source. Its line directives lead back to the source's columns.
type File struct {
	Name string
	Text []byte
}

// Translate runs cgo on a package. env holds Variables.
func Translate(ctx context.Context, tool golist.Tool, p *golist.Package, env golist.Env) ([]File, error) {
	flags, err := compilerFlags(ctx, p, env)
	if err != nil {
		return nil, err
	}
	out, err := os.MkdirTemp("", "retrylint-cgo-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(out) }()

	// The go command does not run in p.Dir, as a dependency's own go.mod could select another toolchain.
	args := slices.Concat([]string{"tool", "cgo", "-srcdir", p.Dir, "-objdir", out, "--", "-I", p.Dir}, flags, p.CgoFiles)
	if _, _, err := golist.Output(tool.Command(ctx, "go", args...)); err != nil {
		return nil, fmt.Errorf("running cgo: %w", err)
	}
	declarations, err := os.ReadFile(filepath.Join(out, typesFile))
	if err != nil {
		return nil, err
	}
	files := []File{{typesFile, declarations}}
	for _, name := range p.CgoFiles {
		text, err := os.ReadFile(filepath.Join(out, strings.TrimSuffix(name, ".go")+".cgo1.go"))
		if err != nil {
			return nil, err
		}
		// cgo's own header would mark the file as generated, and holds an absolute path.
		_, text, _ = bytes.Cut(text, []byte(":1:1\n"))
		files = append(files, File{name, text})
	}
	return files, nil
}

// Headers returns the C files that a translation may include from the package's folder and from the include
// folders that it names relative to that. The paths are relative too. Released code cannot change, and has none.
func Headers(p *golist.Package) []string {
	if p.Release != "" {
		return nil
	}
	folders := []string{"."}
	flags := slices.Concat(p.CgoCPPFLAGS, p.CgoCFLAGS)
	for _, match := range outerInclude.FindAllStringSubmatch(strings.Join(flags, "\n"), -1) {
		folders = append(folders, match[1])
	}
	var names []string
	for _, folder := range folders {
		// The compiler passes over a folder that it cannot read, and so does the walk.
		_ = fs.WalkDir(os.DirFS(filepath.Join(p.Dir, folder)), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && slices.Contains([]string{".h", ".c", ".m", ".inc"}, filepath.Ext(name)) {
				names = append(names, filepath.Join(folder, name))
			}
			return nil
		})
	}
	return names
}

// compilerFlags returns the flags with which the C compiler reads the package's headers.
func compilerFlags(ctx context.Context, p *golist.Package, env golist.Env) ([]string, error) {
	declared := slices.Concat(p.CgoCPPFLAGS, p.CgoCFLAGS)
	libraries := slices.DeleteFunc(slices.Clone(p.CgoPkgConfig), func(arg string) bool { return !libraryName.MatchString(arg) })
	if len(libraries) > 0 {
		out, _, err := golist.Output(exec.CommandContext(ctx, env["PKG_CONFIG"], append([]string{"--cflags", "--"}, libraries...)...))
		if err != nil {
			return nil, err
		}
		declared = append(declared, strings.Fields(string(out))...)
	}
	return append(strings.Fields(env["CGO_CPPFLAGS"]+" "+env["CGO_CFLAGS"]), harmless(declared, p.Dir)...), nil
}

var (
	outerInclude = regexp.MustCompile(`(?m)^-I\n?\$\{SRCDIR\}/(\.\..*)$`)
	libraryName  = regexp.MustCompile(`^\w`)
	plainFlag    = regexp.MustCompile(`^(-[DUIF][^@-].*|-std=[\w+]+|-m[a-z][\w.-]*(=[\w.+-]+)?|-pthread|-f(no-)?(objc-arc|blocks|openmp|ms-extensions))$`)
	flagOfValue  = regexp.MustCompile(`^-([DUIFx]|isystem|iquote|include)$`)
	plainValue   = regexp.MustCompile(`^[^@-]`)
)

// harmless keeps the flags that decide what a header declares. They come from the code under analysis,
// and others, such as -fplugin, would have the compiler run a program of that code's choosing.
func harmless(flags []string, dir string) []string {
	var kept []string
	for i := 0; i < len(flags); i++ {
		switch {
		case flagOfValue.MatchString(flags[i]) && i+1 < len(flags) && plainValue.MatchString(flags[i+1]):
			kept = append(kept, flags[i], flags[i+1])
			i++
		case plainFlag.MatchString(flags[i]) && flags[i] != "-mllvm":
			kept = append(kept, flags[i])
		}
	}
	for i, flag := range kept {
		kept[i] = strings.ReplaceAll(flag, golist.SourceDir, dir)
	}
	return kept
}
