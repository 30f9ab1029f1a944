package known

import "regexp"

var commandFolder = regexp.MustCompile(`/(cmd|cli)($|/)`)

// InCommandFolder reports whether an import path leads through a folder of command-line code.
func InCommandFolder(path string) bool { return commandFolder.MatchString(path) }

// ReadsCommandLine reports whether an import path is that of a library for flags and subcommands.
func ReadsCommandLine(path string) bool {
	return Under(path, "flag", "github.com/spf13/cobra", "github.com/spf13/pflag", "github.com/urfave/cli",
		"github.com/alecthomas/kong", "github.com/alecthomas/kingpin", "github.com/jessevdk/go-flags")
}
