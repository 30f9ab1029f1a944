package retrymap

import (
	"cmp"
	"fmt"
	"slices"
)

// Map is the retry map of a program.
type Map struct {
	// Rows are worst first.
	Rows []Row `json:"rows"`
	// Unmatched are the outside policies, routes and layers that apply to no call.
	Unmatched []Unmatched `json:"unmatched,omitempty"`
	// UnknownHosts counts the calls that a policy for a host may cover, though their host is not known.
	UnknownHosts int `json:"unknownHosts,omitempty"`
}

// Row says that each of its entry points reaches each of its calls through the same stack.
type Row struct {
	// Requests and Time are the worst case for one call.
	Requests Count    `json:"requests"`
	Time     Duration `json:"time"`
	Entries  []Entry  `json:"entries"`
	Calls    []Call   `json:"calls"`
	Stack
}

// Build adds the outside layers to each operation, merges those that say the same, and puts the
// worst first. The order of the operations does not matter.
func Build(operations []Operation, outside Outside) Map {
	matcher := newMatcher(outside)
	rows := make([]Row, 0, len(operations))
	for _, op := range operations {
		stack := matcher.apply(op)
		rows = append(rows, Row{
			Requests: stack.WorstRequests(), Time: stack.WorstTime(),
			Entries: []Entry{op.Entry}, Calls: []Call{op.Call}, Stack: stack,
		})
	}
	rows = merge(rows, func(r Row) any { return r.Calls })
	rows = merge(rows, func(r Row) any { return r.Entries })
	slices.SortFunc(rows, worstFirst)
	return Map{Rows: rows, Unmatched: matcher.unmatched(), UnknownHosts: len(matcher.unknownHosts)}
}

// Exceeding returns the rows that can send more than limit requests. An unknown count can.
func (m Map) Exceeding(limit int64) []Row {
	return slices.DeleteFunc(slices.Clone(m.Rows), func(r Row) bool { return r.Requests.Compare(Times(limit)) <= 0 })
}

// merge joins the rows that have the same stack and the same shared part.
func merge(rows []Row, shared func(Row) any) []Row {
	merged := []Row{}
	index := map[string]int{}
	for _, row := range rows {
		key := identity(row.Stack) + identity(shared(row))
		if i, ok := index[key]; ok {
			merged[i].Entries = append(merged[i].Entries, row.Entries...)
			merged[i].Calls = append(merged[i].Calls, row.Calls...)
			continue
		}
		index[key] = len(merged)
		merged = append(merged, row)
	}
	for i := range merged {
		merged[i].Entries = sortedSet(merged[i].Entries, compareEntries)
		merged[i].Calls = sortedSet(merged[i].Calls, compareCalls)
	}
	return merged
}

// identity spells out every field of a value that holds no pointer.
func identity(value any) string { return fmt.Sprintf("%#v", value) }

func sortedSet[T comparable](items []T, compare func(a, b T) int) []T {
	slices.SortFunc(items, compare)
	return slices.Compact(items)
}

func compareEntries(a, b Entry) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), a.Pos.compare(b.Pos), cmp.Compare(a.Func, b.Func), cmp.Compare(a.Kind, b.Kind))
}

func compareCalls(a, b Call) int {
	return cmp.Or(a.Pos.compare(b.Pos), cmp.Compare(a.URL, b.URL), cmp.Compare(a.Host, b.Host),
		cmp.Compare(a.Service, b.Service), cmp.Compare(a.Method, b.Method), cmp.Compare(a.Kind, b.Kind))
}

func worstFirst(a, b Row) int {
	order := cmp.Or(
		b.Seen().WorstRequests().Compare(a.Seen().WorstRequests()),
		b.Requests.Compare(a.Requests),
		b.knownFactor().Compare(a.knownFactor()),
		b.Repeat.Safety.Compare(a.Repeat.Safety),
		b.Time.Compare(a.Time),
		compareCalls(a.Calls[0], b.Calls[0]),
		compareEntries(a.Entries[0], b.Entries[0]),
	)
	if order != 0 {
		return order
	}
	return cmp.Compare(identity(a.Stack), identity(b.Stack))
}

// Seen leaves out the layers that only may retry, so that a storm in plain sight can come before every hidden client.
func (s Stack) Seen() Stack {
	s.Layers = slices.DeleteFunc(slices.Clone(s.Layers), func(l Layer) bool { return l.Tier == TierUnseen })
	return s
}

// knownFactor ranks the rows whose count is no number, by the layers whose count is.
func (s Stack) knownFactor() Count {
	factor := Times(1)
	for _, layer := range s.Layers {
		if _, known := layer.Attempts.Value(); known {
			factor = factor.Mul(layer.Attempts)
		}
	}
	return factor
}

// Compare orders verdicts from safe to unsafe.
func (s Safety) Compare(other Safety) int {
	order := []Safety{Safe, SafetyUnknown, Unsafe}
	return cmp.Compare(slices.Index(order, s), slices.Index(order, other))
}
