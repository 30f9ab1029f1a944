package settings

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/spell"
)

var (
	funcName = regexp.MustCompile(`^[\w.~+-]+(/[\w.~+-]+)*\.[\pL_][\pL\pN_]*$`)
	// headerName is a token of RFC 9110.
	headerName = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")
)

// valueError is a bad value and the keys and list indexes that lead to it.
type valueError struct {
	path  []string
	cause error
}

func (e *valueError) Error() string {
	return strings.Join(e.path, ".") + ": " + e.cause.Error()
}

// validator keeps the first error that it is given.
type validator struct {
	first *valueError
}

func (v *validator) check(err error, path ...string) {
	if err != nil && v.first == nil {
		v.first = &valueError{path, err}
	}
}

// Validate returns an error that names the first bad value.
func (s Settings) Validate() error {
	var v validator
	s.validateRules(&v)
	s.validateDeclarations(&v)
	for i, pattern := range s.Exclude {
		v.check(checkPattern(pattern), "exclude", strconv.Itoa(i))
	}
	for i, layer := range s.Layers {
		at := strconv.Itoa(i)
		v.check(want(strings.TrimSpace(layer.Name) != "", "a name"), "layers", at, "name")
		v.check(want(layer.Attempts >= 1, "1 or more, counting the first"), "layers", at, "attempts")
		v.check(want(!slices.Contains(layer.Hosts, ""), "no empty name"), "layers", at, "hosts")
		v.check(want(!slices.Contains(layer.Entries, ""), "no empty name"), "layers", at, "entries")
		v.check(want(layer.PerTryTimeout >= 0, "a positive duration"), "layers", at, "per-try-timeout")
		v.check(want(!layer.Default || len(layer.Entries) == 0, "no entries beside it, since a default lies behind each call"), "layers", at, "default")
	}
	if v.first != nil {
		return v.first
	}
	return nil
}

func (s Settings) validateRules(v *validator) {
	for i, rule := range s.Enable {
		v.check(CheckRule(rule), "enable", strconv.Itoa(i))
	}
	for i, rule := range s.Disable {
		v.check(CheckRule(rule), "disable", strconv.Itoa(i))
		if slices.Contains(s.Enable, rule) {
			v.check(fmt.Errorf("%s is both enabled and disabled", rule), "disable", strconv.Itoa(i))
		}
	}
	for _, rule := range slices.Sorted(maps.Keys(s.Severity)) {
		v.check(CheckRule(rule), "severity", rule)
		v.check(spell.Check("severity", string(s.Severity[rule]), []string{string(Error), string(Warning)}), "severity", rule)
	}
}

func (m Model) validateDeclarations(v *validator) {
	for i, header := range m.KeyHeaders {
		v.check(want(headerName.MatchString(header), "a header name, such as X-Dedup-Key"), "key-headers", strconv.Itoa(i))
	}
	for i, helper := range m.RetryHelpers {
		v.check(checkFunc(helper.Func), "retry-helpers", strconv.Itoa(i), "func")
		v.check(want(helper.Attempts >= 0, "0 or more"), "retry-helpers", strconv.Itoa(i), "attempts")
	}
	for i, client := range m.Clients {
		v.check(checkFunc(client.Func), "clients", strconv.Itoa(i), "func")
		v.check(want(client.Attempts >= 0, "0 or more"), "clients", strconv.Itoa(i), "attempts")
	}
	for i, post := range m.ReadOnlyPosts {
		if !strings.HasPrefix(post, "/") {
			v.check(want(funcName.MatchString(post), "a URL path such as /v1/search, or a function such as example.com/app/api.Search"),
				"read-only-posts", strconv.Itoa(i))
		}
	}
	for i, conn := range m.Connections {
		v.check(checkFunc(conn.Func), "connections", strconv.Itoa(i), "func")
		v.check(want(conn.AddsDeadline || conn.AddsKey, "adds-deadline or adds-key"), "connections", strconv.Itoa(i))
	}
}

// CheckRule returns an error that names the nearest rule, unless name is a rule.
func CheckRule(name string) error {
	return spell.Check("rule", name, finding.Rules)
}

func checkFunc(name string) error {
	return want(funcName.MatchString(name), "import path, type if any, and name, such as example.com/app/retry.Policy.Do")
}

func want(ok bool, what string) error {
	if ok {
		return nil
	}
	return errors.New("want " + what)
}
