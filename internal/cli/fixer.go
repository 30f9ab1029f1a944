package cli

import (
	"encoding/json"
	"os"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/retrylint/retrylint/analyzers"
	"github.com/retrylint/retrylint/internal/cli/console"
	"github.com/retrylint/retrylint/internal/driver"
	"github.com/retrylint/retrylint/internal/settings"
)

// fixerEnv is set for the process that applies fixes. That process reads a fixJob from stdin.
const fixerEnv = "RETRYLINT_FIXER"

// fixJob names the findings to fix, so that whatever hides a finding from the command also keeps it from being fixed.
type fixJob struct {
	Settings settings.Settings
	Targets  []fixTarget
}

type fixTarget struct {
	driver.Place
	Rule string
}

// serveFixes runs multichecker with analyzers that report only the job's findings. It never returns.
func serveFixes() {
	var job fixJob
	if err := json.NewDecoder(os.Stdin).Decode(&job); err != nil {
		console.Notef(os.Stderr, "%s is for internal use: %v", fixerEnv, err)
		os.Exit(console.WrongUsage)
	}
	wanted := map[fixTarget]bool{}
	for _, target := range job.Targets {
		wanted[target] = true
	}
	multichecker.Main(analyzers.NewFiltered(job.Settings, func(pass *analysis.Pass, d *analysis.Diagnostic) bool {
		at := pass.Fset.PositionFor(d.Pos, false)
		return wanted[fixTarget{driver.Place{File: at.Filename, Line: at.Line, Column: at.Column}, d.Category}]
	})...)
}
