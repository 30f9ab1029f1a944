package gate

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/source"
)

// identify returns the entry of a finding at the @ in the declarations.
func identify(t *testing.T, decls string) Entry {
	before, after, _ := strings.Cut("package p\n"+decls, "@")
	root := filepath.FromSlash("/root")
	at := driver.Place{File: filepath.Join(root, "p", "a.go"), Line: strings.Count(before, "\n") + 1, Column: len(before) - strings.LastIndex(before, "\n")}
	file, err := source.Parse(at.File, []byte(before+after))
	require.NoError(t, err)
	return Identify([]driver.Finding{{Place: at, Rule: "retrycap"}}, source.Files{at.File: file}, root)[0]
}

func TestIdentify(t *testing.T) {
	for decls, want := range map[string][2]string{
		"func f() { x, _ := @http.Get(url) }":                                 {"f", "http.Get(url)"},
		"func f() {\r\n@do( a+0XF, // one\r\n[]T{\r\n1,\r\n},\r\n) }":         {"f", "do(a+0xf, []T{1})"},
		"func (c *Pool[K]) Get() { @c.R().\nPost(`a  b`) }":                   {"Pool.Get", "c.R().Post(`a  b`)"},
		"func f() { outer(@context.Background(), 1) }":                        {"f", "context.Background()"},
		"func f() { @retry(func(n int) error {\nif a { b() }\n}, 3) }":        {"f", "retry(func(n int)error{}, 3)"},
		"var a, cmd = 1, T{Run: func() { @time.Sleep(1) }}":                   {"a", "time.Sleep(1)"},
		"// f works.\n@//retrylint:contract  sends=2\nfunc f() {}":            {"f", "//retrylint:contract sends=2"},
		"//line other.tmpl:400\nfunc f() {\nwait := 2 @^ n }":                 {"f", "2^n"},
		"func f() { @for i := 0; i < 3; i++ { body() } }":                     {"f", "for i:=0 i<3 i++{}"},
		"func f() { _ = http.Client{Timeout: @5} }\nfunc g() { unrelated() }": {"f", "5"},
	} {
		assert.Equal(t, Entry{Path: "p/a.go", Function: want[0], Rule: "retrycap", Code: want[1]}, identify(t, decls))
	}
}

func TestLongCodeIsCutButStillDistinct(t *testing.T) {
	long := func(last string) string {
		return identify(t, `func f() { @get("`+strings.Repeat("é", 500)+last+`") }`).Code
	}
	assert.Less(t, len([]rune(long("a"))), 120)
	assert.NotEqual(t, long("a"), long("b"))
}

func at(path string) Entry {
	return Entry{Path: path, Function: "f", Rule: "retrycap", Code: "get()"}
}

func TestFingerprintsTellCopiesApartAndIgnoreOtherFindings(t *testing.T) {
	alone := Fingerprints([]Entry{at("p/a.go")})
	prints := Fingerprints([]Entry{at("o/a.go"), at("p/moved.go"), at("p/moved.go")})
	assert.Equal(t, alone[0], prints[1])
	assert.NotContains(t, prints[1:], prints[0])
	assert.NotEqual(t, prints[1], prints[2])
}

func TestCompare(t *testing.T) {
	otherRule := at("p/a.go")
	otherRule.Rule = "retryjitter"
	moved := Renames{Added: map[string]bool{"q/a.go": true, "r/a.go": true}, Removed: map[string]bool{"p/a.go": true}}
	for name, c := range map[string]struct {
		current []Entry
		renames Renames
		want    Comparison
	}{
		"second copy":          {[]Entry{at("p/a.go"), at("p/a.go")}, Renames{}, Comparison{New: []bool{false, true}}},
		"copy in another file": {[]Entry{at("p/0.go"), at("p/a.go")}, Renames{}, Comparison{New: []bool{true, false}}},
		"moved in the package": {[]Entry{at("p/b.go")}, Renames{}, Comparison{New: []bool{false}}},
		"another rule":         {[]Entry{otherRule}, Renames{}, Comparison{[]bool{true}, []Entry{at("p/a.go")}}},
		"another package":      {[]Entry{at("s/a.go")}, moved, Comparison{[]bool{true}, []Entry{at("p/a.go")}}},
		"renamed and copied":   {[]Entry{at("q/a.go"), at("r/a.go")}, moved, Comparison{New: []bool{false, true}}},
	} {
		assert.Equal(t, c.want, Compare(c.current, []Entry{at("p/a.go")}, c.renames), name)
	}
}
