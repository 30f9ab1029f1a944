// Package spell words what messages have in common: a count, and the error for a misspelt name.
package spell

import (
	"fmt"
	"slices"
	"strings"
)

// longest bounds the work on, and the echo of, a name that is nowhere near a valid one.
const longest = 64

// Unknown returns an error that names the kind of thing, the wrong name and the nearest valid one.
func Unknown(kind, name string, valid []string) error {
	name = fmt.Sprintf("%.*s", longest, name)
	lower := strings.ToLower(name)
	nearest := slices.MinFunc(valid, func(a, b string) int { return distance(lower, a) - distance(lower, b) })
	return fmt.Errorf("unknown %s %q; the nearest is %q", kind, name, nearest)
}

// Check returns nil if name is valid, and the error of Unknown if not.
func Check(kind, name string, valid []string) error {
	if slices.Contains(valid, name) {
		return nil
	}
	return Unknown(kind, name, valid)
}

// distance counts the insertions and deletions that turn a into b.
// Without substitutions, a shortened name ("jitter") stays nearest to its full form.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			cost := min(row[j], row[j+1]) + 1
			if a[i] == b[j] {
				cost = diagonal
			}
			diagonal, row[j+1] = row[j+1], cost
		}
	}
	return row[len(b)]
}
