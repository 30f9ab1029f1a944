package report

import (
	"bytes"

	"github.com/retrylint/retrylint/internal/escape"
	"github.com/retrylint/retrylint/internal/settings"
)

// object is a JSON object of a format that others define. Its keys are written in order.
type object = map[string]any

var gitlabSeverities = map[settings.Severity]string{settings.Error: "major", settings.Warning: "minor"}

// gitlab writes a Code Quality report.
func gitlab(out *bytes.Buffer, r Report) error {
	issues := []object{}
	for _, f := range r.Findings {
		issues = append(issues, object{
			"description": f.Message,
			"check_name":  f.Rule,
			"fingerprint": f.Fingerprint,
			"severity":    gitlabSeverities[f.Severity],
			"location":    object{"path": r.repositoryPath(f.File), "lines": object{"begin": f.Line}},
		})
	}
	return escape.JSON(out, issues)
}
