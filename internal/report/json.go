package report

import (
	"bytes"

	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/escape"
	"github.com/retrylint/retrylint/internal/settings"
)

type jsonReport struct {
	Findings []jsonFinding `json:"findings"`
	Errors   []string      `json:"errors"`
}

type jsonFinding struct {
	Rule     string            `json:"rule"`
	Severity settings.Severity `json:"severity"`
	jsonStep
	Package     string     `json:"package"`
	Fingerprint string     `json:"fingerprint"`
	Fixable     bool       `json:"fixable"`
	Steps       []jsonStep `json:"steps"`
}

type jsonStep struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// plainJSON writes one object, whose lists are never null.
func plainJSON(out *bytes.Buffer, r Report) error {
	step := func(at driver.Place, message string) jsonStep {
		return jsonStep{r.repositoryPath(at.File), at.Line, at.Column, message}
	}
	doc := jsonReport{[]jsonFinding{}, append([]string{}, r.Errors...)}
	for _, f := range r.Findings {
		steps := []jsonStep{}
		for _, s := range f.Steps {
			steps = append(steps, step(s.Place, s.Message))
		}
		doc.Findings = append(doc.Findings, jsonFinding{f.Rule, f.Severity, step(f.Place, f.Message), f.Package, f.Fingerprint, f.HasFix, steps})
	}
	return escape.JSON(out, doc)
}
