package cli

import (
	"errors"
	"flag"

	"github.com/retrylint/retrylint/internal/cli/scope"
)

// options are the flags of the plain command.
type options struct {
	scope                         scope.Flags
	format                        string
	base, baseline, writeBaseline string
	fix, diff, version            bool
}

func (o *options) flagSet() *flag.FlagSet {
	set := flag.NewFlagSet("retrylint", flag.ContinueOnError)
	o.scope.Register(set)
	o.scope.RegisterRules(set)
	set.StringVar(&o.format, "format", "text", "output `format`: text, json, sarif, github or gitlab")
	set.StringVar(&o.base, "base", "", "report only findings that are absent at the merge base with this git `revision`")
	set.StringVar(&o.baseline, "baseline", "", "report only findings that this `file` does not list")
	set.StringVar(&o.writeBaseline, "write-baseline", "", "list the current findings in this `file`, and pass")
	set.BoolVar(&o.fix, "fix", false, "apply the fixes, then report what remains")
	set.BoolVar(&o.diff, "diff", false, "with -fix, print the changes and leave the files alone")
	set.BoolVar(&o.version, "version", false, "print the version")
	return set
}

// conflict returns an error if the flags make no sense together.
func (o *options) conflict() error {
	switch {
	case o.base != "" && o.baseline != "":
		return errors.New("give -base or -baseline, not both")
	case o.writeBaseline != "" && (o.base != "" || o.baseline != "" || o.fix || o.format != "text"):
		return errors.New("-write-baseline records every finding, so it does not go with -base, -baseline, -fix or -format")
	case o.diff && !o.fix:
		return errors.New("-diff needs -fix")
	case o.diff && o.format != "text":
		return errors.New("-diff prints a patch, so it does not go with -format")
	}
	return nil
}
