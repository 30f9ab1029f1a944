package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/retrymap"
	"github.com/retrylint/retrylint/internal/spell"
)

const deadlineKind = "deadline"

// step is one box on the way from an entry point to a call: a layer or a deadline.
type step struct {
	Kind string
	// Figure is the attempts of a layer or the timeout of a deadline.
	Figure  string
	Name    string
	Pos     string
	Details []string
}

// steps interleaves a stack's layers and deadlines, outermost first.
func steps(stack retrymap.Stack) []step {
	var all []step
	for depth := range len(stack.Layers) + 1 {
		for _, deadline := range stack.Deadlines {
			if deadline.Depth == depth {
				all = append(all, deadlineStep(deadline))
			}
		}
		if depth < len(stack.Layers) {
			all = append(all, layerStep(stack.Layers[depth]))
		}
	}
	return all
}

func deadlineStep(d retrymap.Deadline) step {
	s := step{Kind: deadlineKind, Figure: "deadline " + d.Timeout.String(), Name: d.Name, Pos: d.Pos.String()}
	if d.Depth > 0 {
		s.Details = []string{"anew for each attempt"}
	}
	return s
}

func layerStep(l retrymap.Layer) step {
	s := step{Kind: string(l.Tier), Figure: amount(l.Attempts, "attempt"), Name: l.Name, Pos: l.Pos.String()}
	if l.Tier == retrymap.TierUnseen {
		s.Figure = "may retry"
	}
	if len(l.RetriesOn) > 0 && l.Attempts != retrymap.Times(1) {
		s.Details = append(s.Details, "on "+strings.Join(l.RetriesOn, ", "))
	}
	for _, detail := range []struct {
		format string
		time   retrymap.Duration
	}{
		{"waits %s", l.Waits}, {"%s per attempt", l.PerAttempt}, {"%s in all", l.Limit}, {"stops retrying after %s", l.StopAfter},
	} {
		if d, ok := detail.time.Value(); ok && d > 0 {
			s.Details = append(s.Details, fmt.Sprintf(detail.format, detail.time))
		}
	}
	if l.IgnoresContext {
		s.Details = append(s.Details, "ignores the context")
	} else if l.UninterruptedWait != retrymap.Lasting(0) {
		s.Details = append(s.Details, "heeds the context only between waits")
	}
	return s
}

func amount(n retrymap.Count, noun string) string {
	if n == retrymap.Times(1) {
		return "1 " + noun
	}
	return n.String() + " " + noun + "s"
}

func entryName(e retrymap.Entry) string { return e.Name }

// abridged names the first item and counts the others.
func abridged[T any](items []T, name func(T) string) string {
	if len(items) == 1 {
		return name(items[0])
	}
	return fmt.Sprintf("%s (+%d more)", name(items[0]), len(items)-1)
}

// restSummary describes the rows that are left out.
func restSummary(rest []retrymap.Row) string {
	worst := slices.MaxFunc(rest, func(a, b retrymap.Row) int { return a.Requests.Compare(b.Requests) })
	return fmt.Sprintf("%s not shown; the worst of them: %s.", spell.Count(len(rest), "row"), amount(worst.Requests, "request"))
}

// notes returns what the rows do not show.
func notes(m retrymap.Map) []string {
	var lines []string
	if len(m.Rows) == 0 {
		lines = append(lines, "No entry point reaches a remote call.")
	}
	for _, u := range m.Unmatched {
		lines = append(lines, strings.TrimSpace("Matches no call: "+u.Name+" "+u.Pos.String()))
	}
	if m.UnknownHosts > 0 {
		lines = append(lines, "A policy may be missing where the host is not a constant: "+spell.Count(m.UnknownHosts, "call")+".")
	}
	return lines
}
