package survey

import (
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
	"github.com/retrylint/retrylint/internal/retrymap"
	"github.com/retrylint/retrylint/internal/retrymap/entries"
	"github.com/retrylint/retrylint/internal/retrymap/observe"
	"github.com/retrylint/retrylint/internal/settings"
	"github.com/retrylint/retrylint/internal/sim"
	"github.com/retrylint/retrylint/internal/summary"
)

// runner runs the entry points of one package.
type runner struct {
	*sim.Program
	library *summary.Library
	entries entries.Found
}

func newRunner(library *summary.Library, links entries.Links, path string, set settings.Model, found entries.Found) runner {
	beside := links.Beside(path)
	own := slices.DeleteFunc(slices.Clone(library.Own()), func(pkg *ir.Package) bool { return !beside[pkg.Path] })
	program := sim.NewProgram(library.Package(path), view{library, slices.Clip(own)}, set)
	program.Whole = true
	return runner{program, library, found}
}

// view is a library without the user's packages that are never in one program with the home package.
type view struct {
	*summary.Library
	own []*ir.Package
}

func (v view) Own() []*ir.Package { return v.own }

// result is what one run showed of the entry points that it reached.
type result struct {
	operations map[*ir.Function][]retrymap.Operation
	// owns holds the entry points that the run was made for.
	owns map[*ir.Function]bool
	// wires is set for a complete run of main, which knows more about its handlers than their own runs do.
	wires bool
}

func (r runner) run(root *ir.Function) result {
	run := r.Run(root)
	res := result{map[*ir.Function][]retrymap.Operation{}, map[*ir.Function]bool{}, entries.IsMain(root) && !run.Incomplete}
	add := func(at *model.Place, call retrymap.Call, stack retrymap.Stack) {
		fn := r.entryOf(at, root)
		res.owns[fn] = rootOf(r.library, fn) == root
		for _, entry := range r.entries[fn] {
			res.operations[fn] = keepWorst(res.operations[fn], retrymap.Operation{Entry: entry, Call: call, Stack: stack})
		}
	}
	for _, path := range observe.Paths(r, run, nil) {
		add(path.Call.At, observe.Describe(r, path.Call), path.Stack)
	}
	for _, at := range run.Abandoned {
		add(at, retrymap.Call{Kind: retrymap.CallUnseen}, retrymap.Stack{
			Layers:    []retrymap.Layer{observe.Unseen("code that is too large or too deep to follow")},
			Deadlines: []retrymap.Deadline{{Name: "whatever that code sets", Depth: 1}},
			Repeat:    retrymap.Repeat{Safety: retrymap.SafetyUnknown},
		})
	}
	return res
}

// entryOf returns the entry point that a call belongs to: a handler that the run has only handed on, or else its root.
func (r runner) entryOf(at *model.Place, root *ir.Function) *ir.Function {
	for place := range at.Outward() {
		if named := r.entries[place.Func]; named != nil && named[0].Kind != retrymap.EntryExported &&
			(place.Entry == model.Detached || place.Func.Is(ir.Closure) && r.entries[root] == nil) {
			return place.Func
		}
	}
	return root
}

// keepWorst adds an operation to a list, or replaces one that has the same call and visible layers and is less bad.
func keepWorst(operations []retrymap.Operation, op retrymap.Operation) []retrymap.Operation {
	i := slices.IndexFunc(operations, func(have retrymap.Operation) bool {
		return have.Entry == op.Entry && have.Call == op.Call && have.Repeat == op.Repeat &&
			slices.EqualFunc(have.Seen().Layers, op.Seen().Layers, func(a, b retrymap.Layer) bool { return a.Name == b.Name && a.Pos == b.Pos })
	})
	if i < 0 {
		return append(operations, op)
	}
	requests, time := op.WorstRequests().Compare(operations[i].WorstRequests()), op.WorstTime().Compare(operations[i].WorstTime())
	switch {
	case requests*time < 0:
		return append(operations, op) // each is worse in one way
	case requests+time > 0:
		operations[i] = op
	}
	return operations
}
