package suppress

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/settings"
	"github.com/retrylint/retrylint/internal/spell"
)

// verbs are the directives. The analysis reads contracts itself.
var verbs = []string{"ignore", "contract"}

var (
	directive = regexp.MustCompile(`^//retrylint:(\S*)\s*(.*)`)
	// nearMiss is a directive that would pass for prose and do nothing.
	nearMiss = regexp.MustCompile(`^(//\s+|/\*\s*)retrylint:(ignore|contract)\s+(\w+=|key\b|(` + strings.Join(finding.Rules, "|") + `)\b)`)
	ruleList = regexp.MustCompile(`^[^\s,]+(\s*,\s*[^\s,]+)*`)
)

// ignore is one rule of one //retrylint:ignore comment.
type ignore struct {
	pos    token.Pos
	rule   string
	covers span
	used   bool
}

// readDirectives returns a file's valid ignores, and a finding for each malformed directive.
func readDirectives(lines *token.File, file *ast.File) (ignores []ignore, faults []finding.Finding) {
	layout := newLayout(lines, file)
	for _, group := range file.Comments {
		for _, comment := range group.List {
			rules, err := parseDirective(comment.Text)
			if err != nil {
				faults = append(faults, fault(comment.Pos(), err.Error()))
			}
			for _, rule := range rules {
				ignores = append(ignores, ignore{pos: comment.Pos(), rule: rule, covers: layout().covered(group, comment)})
			}
		}
	}
	return ignores, faults
}

// parseDirective returns the rules that a comment ignores: none, unless it is a valid ignore.
func parseDirective(comment string) ([]string, error) {
	if !strings.Contains(comment, "retrylint:") {
		return nil, nil
	}
	if miss := nearMiss.FindStringSubmatch(comment); miss != nil {
		return nil, fmt.Errorf("this comment has no effect; write //retrylint:%s, with no space after the slashes", miss[2])
	}
	match := directive.FindStringSubmatch(comment)
	switch {
	case match == nil || match[1] == "contract":
		return nil, nil
	case match[1] != "ignore":
		return nil, spell.Unknown("retrylint directive", match[1], verbs)
	}
	return parseIgnore(match[2])
}

func parseIgnore(args string) ([]string, error) {
	list := ruleList.FindString(args)
	if list == "" {
		return nil, errors.New("retrylint:ignore names no rule; write //retrylint:ignore RULE reason")
	}
	rules := strings.Split(strings.Join(strings.Fields(list), ""), ",")
	for _, rule := range rules {
		if err := settings.CheckRule(rule); err != nil {
			return nil, fmt.Errorf("retrylint:ignore: %w", err)
		}
		if rule == finding.RetryDirective {
			return nil, errors.New("retrylint:ignore cannot hide retrydirective; mend the directive, or disable that rule")
		}
	}
	if !strings.ContainsFunc(args[len(list):], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return nil, errors.New("retrylint:ignore gives no reason, so it hides nothing; say why after the rule")
	}
	return slices.Compact(slices.Sorted(slices.Values(rules))), nil
}

func fault(pos token.Pos, message string) finding.Finding {
	return finding.Finding{Rule: finding.RetryDirective, Pos: pos, Message: message}
}
