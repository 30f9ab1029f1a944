package report

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/retrylint/retrylint/internal/escape"
)

// escape.Text has already removed the line breaks that these would otherwise have to encode.
var (
	githubData     = strings.NewReplacer("%", "%25")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// github writes a workflow command for each finding. GitHub shows only ten of them, so the whole list follows.
func github(out *bytes.Buffer, r Report) error {
	for _, f := range r.Findings {
		message := githubData.Replace(escape.Text(f.Message))
		for _, step := range f.Steps {
			message += "%0A" + githubData.Replace(escape.Text(fmt.Sprintf("%s:%d: %s", r.repositoryPath(step.File), step.Line, step.Message)))
		}
		fmt.Fprintf(out, "::%s file=%s,line=%d,col=%d,title=%s::%s\n",
			f.Severity, githubProperty.Replace(escape.Text(r.repositoryPath(f.File))), f.Line, f.Column, f.Rule, message)
	}
	for _, problem := range r.Errors {
		fmt.Fprintf(out, "::error title=retrylint::%s\n", githubData.Replace(escape.Text(problem)))
	}
	for _, f := range r.Findings {
		// With a column, the problem matcher of actions/setup-go would annotate the line a second time.
		fmt.Fprintf(out, "%s:%d: %s\n", escape.Text(r.repositoryPath(f.File)), f.Line, f.labelled(plain))
	}
	return nil
}
