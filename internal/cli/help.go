package cli

import (
	"flag"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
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

func helpText(flags *flag.FlagSet) string {
	var out strings.Builder
	out.WriteString(usage)
	flags.SetOutput(&out)
	flags.PrintDefaults()
	return out.String() + "\n" + ruleList()
}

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
	if len(args) == 0 || args[0] == "-h" || strings.HasSuffix(args[0], "-help") {
		return show("Usage: retrylint explain RULE\n\n"+ruleList(), stdout, stderr)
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
	return show(strings.Join(pages, "\n"), stdout, stderr)
}

func show(text string, stdout, stderr io.Writer) int {
	if _, err := io.WriteString(stdout, text); err != nil {
		console.Notef(stderr, "%v", err)
		return console.NotAnalysed
	}
	return console.Clean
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
