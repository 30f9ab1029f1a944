// Package mapcmd is the command retrylint map.
package mapcmd

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/retrylint/retrylint/internal/cli/console"
	"github.com/retrylint/retrylint/internal/cli/scope"
	"github.com/retrylint/retrylint/internal/files"
	"github.com/retrylint/retrylint/internal/mesh"
	"github.com/retrylint/retrylint/internal/retrymap"
	"github.com/retrylint/retrylint/internal/retrymap/render"
	"github.com/retrylint/retrylint/internal/retrymap/survey"
	"github.com/retrylint/retrylint/internal/spell"
)

const usage = `retrylint map shows how many requests each operation can send, and for how long.

Usage:
  retrylint map [flags] [packages]   by default ./... and every module below

Exit codes: 0 done, 3 over -max-requests, 1 something could not be analysed, 2 wrong usage, settings or mesh files.

Flags:
`

// command is one run.
type command struct {
	flags      scope.Flags
	formatName string
	meshPaths  []string
	top        int
	// maxRequests is 0 for no limit.
	maxRequests int64

	scope   scope.Scope
	format  render.Format
	outside retrymap.Outside
}

// Run runs the command and returns its exit code.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	var c command
	flags := c.flagSet()
	patterns, err := console.ParseFlags(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		return console.Show(usage+console.FlagHelp(flags), stdout, stderr)
	}
	if err == nil {
		err = c.prepare(patterns)
	}
	if err != nil {
		console.Notef(stderr, "%v", err)
		return console.WrongUsage
	}
	return c.run(ctx, stdout, stderr)
}

func (c *command) flagSet() *flag.FlagSet {
	set := flag.NewFlagSet("retrylint map", flag.ContinueOnError)
	c.flags.Register(set)
	set.StringVar(&c.formatName, "format", "text", "output `format`: text, json, mermaid or html")
	set.IntVar(&c.top, "top", render.DefaultTop, "show this `number` of rows in text and mermaid; 0 shows all")
	set.Func("mesh", "read proxy configuration from this file or folder (`path`); may be repeated", func(path string) error {
		c.meshPaths = append(c.meshPaths, path)
		return nil
	})
	set.Func("max-requests", "exit 3 if an operation can send more than this `number` of requests", func(text string) (err error) {
		if c.maxRequests, err = strconv.ParseInt(text, 10, 64); err != nil || c.maxRequests < 1 {
			return errors.New("want a whole number, 1 or more")
		}
		return nil
	})
	return set
}

// prepare finds every mistake in the usage before the slow work starts.
func (c *command) prepare(patterns []string) (err error) {
	if c.top < 0 {
		return errors.New("-top must be 0 or more")
	}
	if c.format, err = render.Lookup(c.formatName); err != nil {
		return err
	}
	if c.scope, err = c.flags.Resolve(patterns); err != nil {
		return err
	}
	c.scope.Settings.Tests = false
	c.outside.Declared = c.scope.Settings.Layers
	c.outside.Policies, err = mesh.Load(c.meshPaths...)
	return err
}

func (c *command) run(ctx context.Context, stdout, stderr io.Writer) int {
	progress, stop := console.Progress(stderr)
	result, err := c.scope.Analyse(ctx, scope.Options{WantUnits: true, Progress: progress})
	stop()
	if err != nil {
		console.Notef(stderr, "%v", err)
		return console.NotAnalysed
	}
	problems := result.Problems(c.scope.Dir)
	var operations []retrymap.Operation
	for _, resp := range result.Responses {
		found, err := survey.Operations(ctx, resp.Units, resp.Matched, c.scope.Settings.Model)
		if operations = append(operations, found...); err != nil {
			problems = append(problems, err.Error())
		}
	}
	operations = slices.DeleteFunc(operations, func(op retrymap.Operation) bool { return c.scope.Excludes(op.Entry.Pos.File) })
	for i := range operations {
		operations[i] = c.shortenPaths(operations[i])
	}
	m := retrymap.Build(operations, c.outside)
	if err := c.format.Write(stdout, m, c.top); err != nil {
		problems = append(problems, fmt.Sprintf("writing the map: %v", err))
	}
	for _, note := range slices.Concat(result.Notes, problems) {
		console.Notef(stderr, "%s", note)
	}
	over := m.Exceeding(c.maxRequests)
	switch {
	case len(problems) > 0:
		return console.NotAnalysed
	case c.maxRequests > 0 && len(over) > 0:
		console.Notef(stderr, "%s can exceed -max-requests %d; the worst is %s, with %s requests",
			spell.Count(len(over), "row"), c.maxRequests, over[0].Entries[0].Name, over[0].Requests)
		return console.Findings
	}
	return console.Clean
}

// shortenPaths makes an operation's positions relative to the working directory.
func (c *command) shortenPaths(op retrymap.Operation) retrymap.Operation {
	shorten := func(pos *retrymap.Position) { pos.File = filepath.ToSlash(files.Rel(c.scope.Dir, pos.File)) }
	op.Layers, op.Deadlines = slices.Clone(op.Layers), slices.Clone(op.Deadlines) // the routes of one handler share them
	shorten(&op.Entry.Pos)
	shorten(&op.Call.Pos)
	for i := range op.Layers {
		shorten(&op.Layers[i].Pos)
	}
	for i := range op.Deadlines {
		shorten(&op.Deadlines[i].Pos)
	}
	return op
}
