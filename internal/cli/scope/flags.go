package scope

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/retrylint/retrylint/internal/files"
	"github.com/retrylint/retrylint/internal/settings"
)

// Flags are the flags of every command that analyses packages.
type Flags struct {
	config, tags string
	// overrides change the settings of the file.
	overrides       []func(*settings.Settings)
	enable, disable []string
}

// Register adds -config and -tags to a flag set.
func (f *Flags) Register(set *flag.FlagSet) {
	set.StringVar(&f.config, "config", "", "read the settings from this `file`, not from the nearest .retrylint.yml")
	set.StringVar(&f.tags, "tags", "", "build tags, as a comma-separated `list`")
}

// RegisterRules adds -test, -strict, -enable and -disable to a flag set.
func (f *Flags) RegisterRules(set *flag.FlagSet) {
	set.BoolFunc("test", "check tests, their helpers and sample programs too", f.override(func(s *settings.Settings, on bool) { s.Tests = on }))
	set.BoolFunc("strict", "also report what cannot be shown to be right", f.override(func(s *settings.Settings, on bool) { s.Strict = on }))
	set.Func("enable", "run only these `rules`, comma-separated", appendRules(&f.enable))
	set.Func("disable", "do not run these `rules`, comma-separated", appendRules(&f.disable))
}

func (f *Flags) override(change func(*settings.Settings, bool)) func(string) error {
	return func(value string) error {
		on, err := strconv.ParseBool(value)
		f.overrides = append(f.overrides, func(s *settings.Settings) { change(s, on) })
		return err
	}
}

func appendRules(rules *[]string) func(string) error {
	return func(list string) error {
		for _, rule := range splitList(list) {
			if err := settings.CheckRule(rule); err != nil {
				return err
			}
			*rules = append(*rules, rule)
		}
		return nil
	}
}

func splitList(list string) []string {
	return strings.Fields(strings.ReplaceAll(list, ",", " "))
}

// Resolve reads the settings and applies the flags to them. An error means wrong usage or settings.
func (f *Flags) Resolve(patterns []string) (Scope, error) {
	dir, err := os.Getwd()
	if err == nil {
		// The repository and its settings lie above the real folder, not above a link to it.
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return Scope{}, fmt.Errorf("working directory: %w", err)
	}
	root := rootOf(dir)
	s := Scope{Dir: dir, Root: root, SettingsDir: root, Patterns: patterns, Tags: strings.Join(splitList(f.tags), ",")}
	name := f.config
	if found, ok := files.FindUp(dir, settings.FileNames...); ok && name == "" {
		name = files.Rel(dir, found)
	}
	if name != "" {
		if s.Settings, err = settings.Load(name); err != nil {
			return Scope{}, err
		}
	}
	// A file of any other name is usually kept apart from the code, as in ci/retrylint.yml.
	if slices.Contains(settings.FileNames, filepath.Base(name)) {
		s.SettingsDir = s.realPath(filepath.Dir(name))
	}
	err = f.apply(&s.Settings)
	return s, err
}

// apply lets the flags win over the settings of the file.
func (f *Flags) apply(set *settings.Settings) error {
	enabled := func(rule string) bool { return slices.Contains(f.enable, rule) }
	if i := slices.IndexFunc(f.disable, enabled); i >= 0 {
		return fmt.Errorf("%s is both enabled and disabled", f.disable[i])
	}
	if len(f.enable) > 0 {
		set.Enable = f.enable
	}
	set.Disable = append(slices.DeleteFunc(set.Disable, enabled), f.disable...)
	for _, change := range f.overrides {
		change(set)
	}
	return nil
}

func rootOf(dir string) string {
	for _, marker := range []string{".git", "go.work", "go.mod"} {
		if found, ok := files.FindUp(dir, marker); ok {
			return filepath.Dir(found)
		}
	}
	return dir
}
