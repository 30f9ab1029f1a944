package report

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/escape"
	"github.com/retrylint/retrylint/internal/files"
	"github.com/retrylint/retrylint/internal/settings"
	"github.com/retrylint/retrylint/internal/spell"
)

// text writes one line for each finding.
func text(out *bytes.Buffer, r Report) error {
	for _, f := range r.Findings {
		fmt.Fprintln(out, r.headline(f, plain))
	}
	return nil
}

// Terminal returns the text format for a person: with the source line, the proof and a count by rule.
func Terminal(colour bool) Format {
	paint := plain
	if colour {
		paint = func(style, s string) string { return "\x1b[" + style + "m" + s + "\x1b[0m" }
	}
	return func(out *bytes.Buffer, r Report) error {
		for _, f := range r.Findings {
			fmt.Fprintln(out, r.headline(f, paint))
			before, after := r.excerpt(f.Place)
			fmt.Fprintf(out, "    %s %s\n", paint(faint, "|"), escape.Text(before+after))
			fmt.Fprintf(out, "    %s %*s%s\n", paint(faint, "|"), utf8.RuneCountInString(escape.Text(before)), "", paint(styles[f.Severity], "^"))
			for i, step := range f.Steps {
				fmt.Fprintf(out, "    %d. %s %s\n", i+1, paint(faint, r.position(step.Place)), escape.Text(step.Message))
			}
			fmt.Fprintln(out)
		}
		writeCounts(out, r.Findings, paint)
		return nil
	}
}

// painter wraps text in an ANSI style, or leaves it plain.
type painter func(style, s string) string

const bold, faint = "1", "2"

var styles = map[settings.Severity]string{settings.Error: "31", settings.Warning: "33"}

func plain(_, s string) string { return s }

func (r Report) headline(f Finding, paint painter) string {
	return paint(bold, r.position(f.Place)) + " " + f.labelled(paint)
}

// labelled returns the message with its rule, and its severity unless that is the default.
func (f Finding) labelled(paint painter) string {
	message := escape.Text(f.Message) + " " + paint(styles[f.Severity], "("+f.Rule+")")
	if f.Severity == settings.Warning {
		return paint(styles[f.Severity], "warning:") + " " + message
	}
	return message
}

func (r Report) position(at driver.Place) string {
	return fmt.Sprintf("%s:%d:%d:", escape.Text(files.Rel(r.Dir, at.File)), at.Line, at.Column)
}

// excerpt returns the source around a place, unindented and cut to fit a terminal.
func (r Report) excerpt(at driver.Place) (before, after string) {
	const maxBefore, maxAfter = 60, 100
	before, after = r.Sources[at.File].Line(at)
	before = strings.TrimLeft(strings.ReplaceAll(before, "\t", " "), " ")
	after = strings.ReplaceAll(after, "\t", " ")
	if runes := []rune(before); len(runes) > maxBefore {
		before = "..." + string(runes[len(runes)-maxBefore:])
	}
	if utf8.RuneCountInString(after) > maxAfter {
		after = fmt.Sprintf("%.*s...", maxAfter, after)
	}
	return before, after
}

func writeCounts(out *bytes.Buffer, findings []Finding, paint painter) {
	if len(findings) == 0 {
		return
	}
	counts, fixable := map[string]int{}, 0
	for _, f := range findings {
		counts[f.Rule]++
		if f.HasFix {
			fixable++
		}
	}
	fmt.Fprintln(out, paint(bold, spell.Count(len(findings), "finding")))
	rules := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, rule := range rules {
		fmt.Fprintf(out, "%5d %s\n", counts[rule], rule)
	}
	fmt.Fprintf(out, "Run retrylint explain %s for the reason and the cure.\n", rules[0])
	if fixable > 0 {
		fmt.Fprintf(out, "Run with -fix to repair %d.\n", fixable)
	}
}
