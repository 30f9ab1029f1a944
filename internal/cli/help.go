package cli

import (
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/docs"
	"github.com/retrylint/retrylint/internal/cli/console"
	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/settings"
)

const usage = `retrylint finds retry and deadline mistakes in Go code.

Usage:
  retrylint [flags] [packages]   check the packages; by default ./... and every module below
  retrylint explain RULE         say why a rule exists, with a wrong and a right example
  retrylint map [packages]       show how many requests each operation can send

Exit codes: 0 clean, 3 findings, 1 something could not be analysed, 2 wrong usage or settings.

Flags:
`

func ruleList() string {
	var out strings.Builder
	out.WriteString("Rules:\n")
	for _, name := range finding.Rules {
		page, _ := docs.Rule(name)
		fmt.Fprintf(&out, "  %-17s %s\n", name, page.Summary)
	}
	return out.String()
}

// explain prints a rule's page, or the list of rules if none is named.
func explain(args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 || slices.Contains([]string{"-h", "-help", "--help"}, args[0]) {
		return console.Show("Usage: retrylint explain RULE\n\n"+ruleList(), stdout, stderr)
	}
	var pages []string
	for _, name := range args {
		page, ok := docs.Rule(name)
		if !ok {
			console.Notef(stderr, "%v", settings.CheckRule(name))
			return console.WrongUsage
		}
		pages = append(pages, page.Markdown)
	}
	return console.Show(strings.Join(pages, "\n"), stdout, stderr)
}

// version is that of the module, which the go command derives from git in a checkout.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func versionText() string {
	return fmt.Sprintf("retrylint %s, built with %s\n", version(), runtime.Version())
}
