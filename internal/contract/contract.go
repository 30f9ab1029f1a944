// Package contract reads //retrylint:contract directives.
package contract

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/retrylint/retrylint/internal/spell"
)

// Contract is what a function promises. A zero field promises nothing.
type Contract struct {
	// Sends is how often any one remote call may be sent.
	Sends int64
	// Deadline is the longest that the one deadline over all calls may be.
	Deadline time.Duration
	// Key promises a stable idempotency key on each repeated write.
	Key bool
}

// The names of the parts.
const (
	Sends    = "sends"
	Deadline = "deadline"
	Key      = "key"
)

// Text returns what follows the directive in a comment, if the comment is a contract.
func Text(comment string) (string, bool) {
	text, ok := strings.CutPrefix(comment, "//retrylint:contract")
	return strings.TrimSpace(text), ok && (text == "" || text[0] == ' ' || text[0] == '\t')
}

// Parse reads the text of a contract. A comment may follow it.
func Parse(text string) (c Contract, err error) {
	text, _, _ = strings.Cut(text, "//")
	var seen []string
	for part := range strings.FieldsSeq(text) {
		name, value, hasValue := strings.Cut(part, "=")
		if slices.Contains(seen, name) {
			return Contract{}, fmt.Errorf("%s is given twice", name)
		}
		seen = append(seen, name)
		switch name {
		case Sends:
			if c.Sends, err = strconv.ParseInt(value, 10, 64); err != nil || c.Sends < 1 {
				return Contract{}, errors.New("sends needs a whole number of 1 or more, as in sends=2")
			}
		case Deadline:
			if c.Deadline, err = time.ParseDuration(value); err != nil || c.Deadline <= 0 {
				return Contract{}, errors.New("deadline needs a positive duration with its unit, as in deadline=12s")
			}
		case Key:
			if c.Key = true; hasValue {
				return Contract{}, errors.New("key takes no value")
			}
		default:
			return Contract{}, spell.Unknown("part", name, []string{Sends, Deadline, Key})
		}
	}
	if len(seen) == 0 {
		return Contract{}, errors.New("it promises nothing; give sends=N, deadline=D or key")
	}
	return c, nil
}

// Parts returns each promise as it is written, by name.
func (c Contract) Parts() map[string]string {
	parts := map[string]string{}
	if c.Sends > 0 {
		parts[Sends] = fmt.Sprintf("%s=%d", Sends, c.Sends)
	}
	if c.Deadline > 0 {
		parts[Deadline] = fmt.Sprintf("%s=%s", Deadline, c.Deadline)
	}
	if c.Key {
		parts[Key] = Key
	}
	return parts
}
