package check

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/settings"
)

// analyse reports the one mistake that needs no model: the package-level http.Get.
func analyse(pkg Package, _ settings.Settings, report bool) (Result, []finding.Finding, error) {
	var found []finding.Finding
	for _, file := range pkg.Files {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || !report {
				continue
			}
			if fn, ok := typeutil.Callee(pkg.Info, call).(*types.Func); ok && fn.FullName() == "net/http.Get" {
				found = append(found, finding.Finding{Rule: finding.HTTPDeadline, Pos: call.Pos(), Message: "GET has no deadline"})
			}
		}
	}
	return Result{}, found, nil
}
