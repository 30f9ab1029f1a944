package report

import (
	"bytes"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/retrylint/retrylint/docs"
	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/escape"
	"github.com/retrylint/retrylint/internal/finding"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// sarif writes a SARIF 2.1.0 log with one run.
func sarif(out *bytes.Buffer, r Report) error {
	results, notifications := []object{}, []object{}
	for _, f := range r.Findings {
		results = append(results, r.sarifResult(f))
	}
	for _, problem := range r.Errors {
		notifications = append(notifications, object{"level": "error", "message": sarifMessage(problem)})
	}
	return escape.JSON(out, object{
		"$schema": sarifSchema,
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "retrylint", "version": r.Version, "rules": sarifRules()}},
			"invocations": []object{{"executionSuccessful": len(r.Errors) == 0, "toolExecutionNotifications": notifications}},
			"columnKind":  "utf16CodeUnits",
			"results":     results,
		}},
	})
}

func sarifRules() []object {
	var rules []object
	for _, name := range finding.Rules {
		page, _ := docs.Rule(name)
		rules = append(rules, object{
			"id":               name,
			"shortDescription": object{"text": page.Summary},
			"fullDescription":  object{"text": page.Summary},
			"help":             object{"text": page.Markdown, "markdown": page.Markdown},
			"properties":       object{"tags": []string{"reliability"}},
		})
	}
	return rules
}

func (r Report) sarifResult(f Finding) object {
	result := object{
		"ruleId":    f.Rule,
		"ruleIndex": slices.Index(finding.Rules, f.Rule),
		"level":     f.Severity,
		"message":   sarifMessage(f.Message),
		"locations": []object{{"physicalLocation": r.sarifPlace(f.Place)}},
		// GitHub reads only primaryLocationLineHash.
		"partialFingerprints": object{"retrylint/v1": f.Fingerprint, "primaryLocationLineHash": f.Fingerprint + ":1"},
	}
	var flow []object
	for _, step := range f.Steps {
		flow = append(flow, object{"location": object{"physicalLocation": r.sarifPlace(step.Place), "message": sarifMessage(step.Message)}})
	}
	if len(flow) > 0 {
		result["codeFlows"] = []object{{"threadFlows": []object{{"locations": flow}}}}
	}
	return result
}

// sarifPlace keeps to one line, because a pull request shows an alert only if all its lines are in the diff.
func (r Report) sarifPlace(at driver.Place) object {
	before, after := r.Sources[at.File].Line(at)
	start := utf16Length(before) + 1
	uri := url.URL{Path: r.repositoryPath(at.File)}
	return object{
		"artifactLocation": object{"uri": uri.String(), "uriBaseId": "%SRCROOT%"},
		"region":           object{"startLine": at.Line, "startColumn": start, "endLine": at.Line, "endColumn": start + utf16Length(after)},
	}
}

func utf16Length(s string) int {
	return len(utf16.Encode([]rune(s)))
}

// sarifLiteral keeps text from being read as a placeholder (section 3.11.5) or a link (3.11.6).
var sarifLiteral = strings.NewReplacer("{", "{{", "}", "}}", "](", `]\(`)

func sarifMessage(text string) object {
	return object{"text": sarifLiteral.Replace(text)}
}
