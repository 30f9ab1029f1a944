// Package suppress drops the findings that the user does not want to see.
package suppress

import (
	"go/ast"
	"go/token"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/settings"
)

// Apply returns the findings to show.
func Apply(_ *token.FileSet, _ []*ast.File, _ settings.Settings, found []finding.Finding) []finding.Finding {
	return found
}
