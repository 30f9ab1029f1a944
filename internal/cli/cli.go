// Package cli is the retrylint command.
package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/retrylint/retrylint/analyzers"
	"github.com/retrylint/retrylint/internal/cli/console"
	"github.com/retrylint/retrylint/internal/cli/mapcmd"
	"github.com/retrylint/retrylint/internal/settings"
)

// Main runs the command, as a tool of go vet, as the process that applies fixes, or for a user. It never returns.
func Main() {
	args := os.Args[1:]
	switch {
	case os.Getenv(fixerEnv) != "":
		serveFixes()
	case calledByVet(args):
		// No settings file is read: go vet would keep its cached results when the file changed.
		multichecker.Main(analyzers.New(settings.Settings{})...)
	}
	tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second interrupt ends the process at once
	os.Exit(run(ctx, args, os.Stdout, os.Stderr))
}

// calledByVet recognises the two questions that go vet and go fix ask of a tool, and their order for one package.
func calledByVet(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return last == "-V=full" || last == "-flags" || filepath.IsAbs(last) && filepath.Base(last) == "vet.cfg"
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (code int) {
	defer func() {
		if cause := recover(); cause != nil {
			console.Notef(stderr, "internal error: %v", cause)
			code = console.NotAnalysed
		}
	}()
	if len(args) > 0 {
		switch args[0] {
		case "explain":
			return explain(args[1:], stdout, stderr)
		case "map":
			return mapcmd.Run(ctx, args[1:], stdout, stderr)
		case "help":
			command := args[1:min(2, len(args))]
			return run(ctx, slices.Concat(command, []string{"-help"}), stdout, stderr)
		case "version":
			args = []string{"-version"}
		}
	}
	return lint(ctx, args, stdout, stderr)
}
