package console

import (
	"flag"
	"fmt"
	"io"
	"strings"
)

// ParseFlags parses flags, also those that follow a package, and returns the other arguments. It prints nothing.
func ParseFlags(set *flag.FlagSet, args []string) ([]string, error) {
	set.SetOutput(io.Discard)
	var rest []string
	for {
		if err := set.Parse(args); err != nil {
			return nil, fmt.Errorf("%w; run %s -help for the usage", err, set.Name())
		}
		if set.NArg() == 0 {
			return rest, nil
		}
		rest, args = append(rest, set.Arg(0)), set.Args()[1:]
	}
}

// FlagHelp describes each flag of a set.
func FlagHelp(set *flag.FlagSet) string {
	var out strings.Builder
	set.SetOutput(&out)
	set.PrintDefaults()
	return out.String()
}
