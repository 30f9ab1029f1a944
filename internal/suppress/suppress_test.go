package suppress

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/settings"
)

// subject is a file with a retrycap finding at each identifier that starts with "bad".
type subject struct {
	fset  *token.FileSet
	file  *ast.File
	found []finding.Finding
}

func parse(name, text string) (s subject, err error) {
	s.fset = token.NewFileSet()
	if s.file, err = parser.ParseFile(s.fset, name, text, parser.ParseComments); err != nil {
		return s, err
	}
	for node := range ast.Preorder(s.file) {
		if id, ok := node.(*ast.Ident); ok && strings.HasPrefix(id.Name, "bad") {
			s.found = append(s.found, finding.Finding{Rule: finding.RetryCap, Pos: id.Pos(), Message: id.Name})
		}
	}
	return s, nil
}

// shown returns the messages of the findings that remain.
func shown(t *testing.T, name, text string, set settings.Settings) string {
	s, err := parse(name, text)
	require.NoError(t, err)
	var messages []string
	for _, f := range Apply(s.fset, []*ast.File{s.file}, set, s.found) {
		messages = append(messages, f.Message)
	}
	return strings.Join(messages, "|")
}

// reaches maps a file, with a comment at %s, to the findings that the comment leaves.
var reaches = map[string]string{
	"package p\nfunc f() {\nbad1()\nbad2() %s\nbad3()\n}":                       "bad1|bad3",
	"package p\nfunc f() {\nbad1()\n%s\nbad2()\nbad3()\n}":                      "bad1|bad3",
	"package p\nfunc f() {\n%s\nfor {\nbad1()\n}\nbad2()\n}":                    "bad2",
	"package p\nfunc f() {\nfor bad1() { %s\nbad2()\n}\n}":                      "bad2",
	"package p\nfunc f() {\nx().\n%s\nbad1().\nbad2()\n}":                       "bad2",
	"package p\nfunc f() {\nswitch {\n%s\ncase a:\nbad1()\ncase b:\nbad2()}}":   "bad2",
	"package p\n// f works.\n%s\n// More.\nfunc f() {\nbad1()\n}\nvar _ = bad2": "bad2",
	"%s\n\npackage p\nvar _ = bad1\nvar _ = bad2":                               "",
	"package p\n//line other.tmpl:400\nvar _ = bad1 %s\nvar _ = bad2":           "bad2",
	"package p\r\n%s\r\nvar _ = bad1\r\nvar _ = bad2":                           "bad2",
}

func TestWhatACommentCovers(t *testing.T) {
	for layout, want := range reaches {
		assert.Equal(t, want, shown(t, "a.go", fmt.Sprintf(layout, "//retrylint:ignore retrycap why"), settings.Settings{}), layout)

		s, err := parse("a.go", fmt.Sprintf(layout, "//nolint:retrylint"))
		require.NoError(t, err)
		hides := Nolint(s.fset.File(s.file.Pos()), s.file)
		for _, f := range s.found {
			assert.Equal(t, !strings.Contains(want, f.Message), hides(f.Pos), layout)
		}
	}
}

func TestADirectiveThatStandsApartIsUnused(t *testing.T) {
	for _, layout := range []string{"package p\n%s\n\nvar _ = bad", "package p\nvar _ = bad\n%s", "package p\nfunc f() {\n} %s\nvar _ = bad"} {
		assert.Regexp(t, `^bad\|.*hides no retrycap finding`, shown(t, "a.go", fmt.Sprintf(layout, "//retrylint:ignore retrycap why"), settings.Settings{}))
	}
}

var directives = map[string]string{
	"//retrylint:ignore retrycap why":                 `^$`,
	"//retrylint:ignore\tretrycap // why":             `^$`,
	"//retrylint:ignore retrycap,retrycap 理由":         `^$`,
	"//retrylint:ignore retrycap, retrybody why":      `^retrylint:ignore hides no retrybody finding[^|]*$`,
	"//retrylint:ignore retrybody why":                `^bad\|.*hides no retrybody`,
	"//retrylint:ignore retrycap":                     `^bad\|.*gives no reason[^|]*$`,
	"//retrylint:ignore retrycap, retrybody":          `^bad\|.*gives no reason[^|]*$`,
	"//retrylint:ignore retrycap //":                  `^bad\|.*gives no reason[^|]*$`,
	"//retrylint:ignore":                              `^bad\|.*names no rule`,
	"//retrylint:ignore retrycaps why":                `^bad\|.*unknown rule "retrycaps"; the nearest is "retrycap"$`,
	"//retrylint:ignore retrydirective why":           `^bad\|.*cannot hide`,
	"//retrylint:ingore retrycap why":                 `^bad\|unknown retrylint directive "ingore"; the nearest is "ignore"$`,
	"// retrylint:ignore retrycap why":                `^bad\|.*has no effect; write //retrylint:ignore`,
	"// retrylint:contract sends=2":                   `^bad\|.*has no effect; write //retrylint:contract`,
	"// retrylint:ignore comments are explained here": `^bad$`,
	"//retrylint:contract sends=2":                    `^bad$`,
	"//nolint:retrylint":                              `^bad$`,
}

func TestDirectives(t *testing.T) {
	for comment, want := range directives {
		assert.Regexp(t, want, shown(t, "a.go", "package p\nvar _ = bad "+comment, settings.Settings{}), comment)
	}
}

func TestNolintMustNameRetrylint(t *testing.T) {
	for comment, want := range map[string]bool{
		"//nolint:retrylint // why": true, "// nolint: noctx, retrylint,gosec": true,
		"//nolint": false, "//nolint:retrycap": false, "//nolint:retrylint/retrycap": false, "//nolint:noctx // not retrylint": false,
	} {
		assert.Equal(t, want, nolint.MatchString(comment), comment)
	}
}

func TestRulesThatAreOff(t *testing.T) {
	const text = "package p\nvar _ = bad\nvar _ = 1 //retrylint:ignore retrycap why"
	assert.Empty(t, shown(t, "a.go", text, settings.Settings{Disable: []string{finding.RetryCap}}))
	assert.Equal(t, "bad", shown(t, "a.go", text, settings.Settings{Disable: []string{finding.RetryDirective}}))
}

func TestFilesInWhichNothingIsReported(t *testing.T) {
	const text, generated = "package p\nvar _ = bad //retrylint:oops", "// Code generated by stubgen. DO NOT EDIT.\n\n"
	module := filepath.Join(t.TempDir(), "legacy")
	require.NoError(t, os.Mkdir(module, 0o750))
	require.NoError(t, os.WriteFile(filepath.Join(module, "go.mod"), nil, 0o600))
	rewritten := func(name string) string { return cgoHeader + "\n\n//line " + filepath.Join(module, name) + ":1:1\n" }
	exclude := settings.Settings{Exclude: []string{"legacy"}}
	for _, c := range []struct {
		name, head string
		set        settings.Settings
		reported   bool
	}{
		{"a.go", "", exclude, true},
		{"legacy/a.go", "", exclude, false},
		{"a.go", generated, settings.Settings{}, false},
		{"a_test.go", "", settings.Settings{}, false},
		{"a_test.go", "", settings.Settings{Tests: true}, true},
		{"a.cgo1.go", rewritten("a.go"), exclude, true},
		{"a.cgo1.go", rewritten("legacy/a.go"), exclude, false},
		{"a.cgo1.go", rewritten("a.go") + generated, settings.Settings{}, false},
	} {
		assert.Equal(t, c.reported, shown(t, filepath.Join(module, c.name), c.head+text, c.set) != "", c)
	}
}

// FuzzApply checks that every finding lies in the file, and that only an ignore hides one.
func FuzzApply(f *testing.F) {
	for layout := range reaches {
		for comment := range directives {
			f.Add(fmt.Sprintf(layout, comment))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse("a.go", text)
		if err != nil || ast.IsGenerated(s.file) {
			return
		}
		got := Apply(s.fset, []*ast.File{s.file}, settings.Settings{Tests: true}, s.found)
		for _, f := range got {
			assert.NotNil(t, s.fset.File(f.Pos))
		}
		if !strings.Contains(strings.ReplaceAll(text, "\r", ""), "//retrylint:ignore") {
			assert.Subset(t, got, s.found)
		}
	})
}
