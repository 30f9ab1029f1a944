package report

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/escape"
	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/settings"
	"github.com/retrylint/retrylint/internal/source"
)

// sample has one finding with one step, at the call of get in a file below the working directory.
func sample(t *testing.T, name, literal, message string) Report {
	root := filepath.FromSlash("/repo")
	file := filepath.Join(root, "svc", name)
	before := "\t_ = `" + literal + "` + "
	parsed, err := source.Parse(file, []byte("package p\r\nfunc f() {\r\n"+before+"get()\r\n}\r\n"))
	require.NoError(t, err)
	return Report{
		Findings: []Finding{{Severity: settings.Error, Fingerprint: "abc",
			File: file, Line: 3, Column: len(before) + 1,
			Rule: finding.RetryCap, Message: message, Package: "example.com/p", HasFix: true,
			Steps: []driver.Step{{File: file, Line: 2, Column: 1, Message: message}}}},
		Sources: source.Files{file: parsed},
		Dir:     filepath.Join(root, "svc"), Root: root, Version: "v1",
	}
}

func render(t *testing.T, format Format, r Report) string {
	var out strings.Builder
	require.NoError(t, format.Write(&out, r))
	return out.String()
}

func TestTerminal(t *testing.T) {
	r := sample(t, "a.go", "é", "no cap")
	assert.Equal(t, "a.go:3:13: no cap (retrycap)\n"+
		"    | _ = `é` + get()\n"+
		"    |           ^\n"+
		"    1. a.go:2:1: no cap\n\n"+
		"1 finding\n"+
		"    1 retrycap\n"+
		"Run retrylint explain retrycap for the reason and the cure.\n"+
		"Run with -fix to repair 1.\n", render(t, Terminal(false), r))
	assert.Contains(t, render(t, Terminal(true), r), "\x1b[31m(retrycap)\x1b[0m")
	assert.Empty(t, render(t, Terminal(true), Report{}))
}

func TestJSONAndGitLab(t *testing.T) {
	r := sample(t, "a.go", "", "no cap")
	r.Findings[0].Severity = settings.Warning
	assert.JSONEq(t, `{"errors": [], "findings": [{
		"rule": "retrycap", "severity": "warning", "path": "svc/a.go", "line": 3, "column": 11, "message": "no cap",
		"package": "example.com/p", "fingerprint": "abc", "fixable": true,
		"steps": [{"path": "svc/a.go", "line": 2, "column": 1, "message": "no cap"}]}]}`, render(t, plainJSON, r))
	assert.JSONEq(t, `[{"check_name": "retrycap", "description": "no cap", "fingerprint": "abc", "severity": "minor",
		"location": {"path": "svc/a.go", "lines": {"begin": 3}}}]`, render(t, gitlab, r))
}

func TestGitHubEncodesItsSeparators(t *testing.T) {
	assert.Equal(t, "::error file=svc/a%2Cb%3A%250A.go,line=3,col=11,title=retrycap::100%25%0Asvc/a,b:%250A.go:2: 100%25\n"+
		"svc/a,b:%0A.go:3: 100% (retrycap)\n", render(t, github, sample(t, "a,b:%0A.go", "", "100%")))
}

func TestSARIF(t *testing.T) {
	var log struct {
		Runs []struct {
			Results []json.RawMessage
			Tool    struct {
				Driver struct {
					Rules []struct {
						ID   string
						Help struct{ Markdown string }
					}
				}
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(render(t, sarif, sample(t, "a #1.go", "😀", "GET /{0} [a](b)"))), &log))
	rules := log.Runs[0].Tool.Driver.Rules
	require.Len(t, rules, len(finding.Rules))
	index := slices.Index(finding.Rules, finding.RetryCap)
	assert.Equal(t, "retrycap", rules[index].ID)
	assert.Contains(t, rules[index].Help.Markdown, "## Why")

	const file, message = `"artifactLocation": {"uri": "svc/a%20%231.go", "uriBaseId": "%SRCROOT%"}`, `"message": {"text": "GET /{{0}} [a]\\(b)"}`
	assert.JSONEq(t, `{"ruleId": "retrycap", "ruleIndex": `+strconv.Itoa(index)+`, "level": "error", `+message+`,
		"partialFingerprints": {"retrylint/v1": "abc", "primaryLocationLineHash": "abc:1"},
		"locations": [{"physicalLocation": {`+file+`, "region": {"startLine": 3, "startColumn": 13, "endLine": 3, "endColumn": 18}}}],
		"codeFlows": [{"threadFlows": [{"locations": [{"location": {`+message+`,
			"physicalLocation": {`+file+`, "region": {"startLine": 2, "startColumn": 1, "endLine": 2, "endColumn": 11}}}}]}]}]}`,
		string(log.Runs[0].Results[0]))
}

func TestUsersTextStaysText(t *testing.T) {
	const inline = "::stop-commands::x \x1b[2J \u009b2J \u202e \u2028 \x7f ###[error]x"
	const forged = inline + "\n::stop-commands::x\r::stop-commands::x"
	r := sample(t, forged+".go", inline, forged+"\xff")
	r.Root, r.Errors = r.Dir, []string{forged}
	all := map[string]Format{"terminal": Terminal(false)}
	maps.Copy(all, formats)
	for name, format := range all {
		out := render(t, format, r)
		assert.NotRegexp(t, `(?m)^\s*::stop|##\[|[\x1b\r\x7f\x{9b}\x{202e}\x{2028}]`, out, name)
		assert.Equal(t, strings.ToValidUTF8(out, ""), out, name)
	}
	var decoded jsonReport
	require.NoError(t, json.Unmarshal([]byte(render(t, plainJSON, r)), &decoded))
	assert.Equal(t, []string{forged}, decoded.Errors, "JSON keeps the value")
	assert.Equal(t, `mon café\a 接続.go`, escape.Text(`mon café\a 接続.go`))
}
