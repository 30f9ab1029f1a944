// Package survey runs a whole program from each of its entry points, and lists its operations.
package survey

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/retrylint/retrylint/internal/cache"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/retrymap"
	"github.com/retrylint/retrylint/internal/retrymap/entries"
	"github.com/retrylint/retrylint/internal/settings"
	"github.com/retrylint/retrylint/internal/summary"
)

// Operations returns the operations that start in the packages with the given paths.
// With an error, they are those of the entry points that could be run.
func Operations(ctx context.Context, units []*summary.Unit, paths []string, set settings.Model) ([]retrymap.Operation, error) {
	setText, _ := json.Marshal(set) // settings are plain data
	hash := new(cache.Hash).Text("operations", string(setText)).Text(paths...)
	for _, unit := range units {
		hash.Keys(cache.Sum(unit.Data))
	}
	var operations []retrymap.Operation
	disk := cache.Open()
	if disk.Get(hash.Key(), &operations) {
		return operations, nil
	}
	operations, err := runAll(ctx, summary.NewLibrary(&summary.Fact{Units: units}), paths, set)
	if err == nil {
		disk.Put(hash.Key(), operations)
	}
	return operations, err
}

func runAll(ctx context.Context, library *summary.Library, paths []string, set settings.Model) ([]retrymap.Operation, error) {
	links := entries.Link(library)
	found := entries.Find(library, links, paths)
	roots := map[string][]*ir.Function{}
	for fn := range found {
		root, path := rootOf(library, fn), ir.PathOf(fn.Name)
		if !slices.Contains(roots[path], root) {
			roots[path] = append(roots[path], root)
		}
	}
	paths = slices.Sorted(maps.Keys(roots))
	results, errs := make([][]result, len(paths)), make([]error, len(paths))
	var running sync.WaitGroup
	workers := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, path := range paths {
		workers <- struct{}{}
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					errs[i] = fmt.Errorf("cannot analyse %s: internal error: %v", path, cause)
				}
				<-workers
			}()
			// A program remembers what it has traced, so the order must not vary.
			slices.SortFunc(roots[path], func(a, b *ir.Function) int { return strings.Compare(a.Name, b.Name) })
			r := newRunner(library, links, path, set, found)
			for _, root := range roots[path] {
				if ctx.Err() == nil {
					results[i] = append(results[i], r.run(root))
				}
			}
		})
	}
	running.Wait()
	return bestInformed(slices.Concat(results...)), errors.Join(append(errs, context.Cause(ctx))...)
}

// rootOf returns the function to run for an entry point: for a closure, the one that knows what it captures.
func rootOf(library *summary.Library, fn *ir.Function) *ir.Function {
	for len(fn.Free) > 0 {
		fn = library.Function(fn.Name[:strings.LastIndexByte(fn.Name, '$')])
	}
	return fn
}

// bestInformed takes each entry point's operations from the runs that show its wiring, or else from its own.
func bestInformed(results []result) (operations []retrymap.Operation) {
	wired := map[*ir.Function]bool{}
	for _, r := range results {
		for fn := range r.operations {
			wired[fn] = wired[fn] || r.wires
		}
	}
	for _, r := range results {
		for fn, found := range r.operations {
			if r.wires && wired[fn] || !wired[fn] && r.owns[fn] {
				operations = append(operations, found...)
			}
		}
	}
	return operations
}
