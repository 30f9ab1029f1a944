package driver

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/retrylint/retrylint/internal/cache"
	"github.com/retrylint/retrylint/internal/check"
	"github.com/retrylint/retrylint/internal/driver/cgo"
	"github.com/retrylint/retrylint/internal/driver/golist"
	"github.com/retrylint/retrylint/internal/settings"
)

// analyser is check.Run.
type analyser func(check.Package, settings.Settings, bool) (check.Result, error)

// runner holds what the packages of one run share.
type runner struct {
	Request
	analyser analyser
	env      golist.Env
	cgoEnv   func() (golist.Env, error)
	fset     *token.FileSet
	files    cache.Files
	store    *store
	// workers holds a token for each goroutine that is computing.
	workers chan struct{}
}

func run(ctx context.Context, req Request, analyse analyser) (Response, error) {
	var err error
	if req.Dir, err = filepath.Abs(req.Dir); err != nil {
		return Response{}, err
	}
	r := &runner{Request: req, analyser: analyse, fset: token.NewFileSet(), workers: make(chan struct{}, runtime.GOMAXPROCS(0))}
	r.cgoEnv = sync.OnceValues(func() (golist.Env, error) { return req.tool().ReadEnv(ctx, cgo.Variables...) })
	r.store = openStore(&r.files)
	defer r.store.disk.Trim()

	query := golist.Query{Tool: req.tool(), Patterns: req.Patterns, Tags: req.Tags, Tests: req.Settings.Tests}
	listing, err := golist.Load(ctx, query, r.store.disk, &r.files)
	if err != nil {
		return Response{}, cmp.Or(ctx.Err(), err)
	}
	if len(listing.Packages) == 0 {
		return Response{}, fmt.Errorf("%w %s in %s", ErrNoPackages, strings.Join(req.Patterns, " "), req.Dir)
	}
	r.env = listing.Env
	nodes := buildGraph(listing.Packages)
	r.settleAll(ctx, nodes)
	if err := ctx.Err(); err != nil {
		return Response{}, err
	}
	return r.respond(nodes, listing.Unmatched), nil
}

// settleAll settles each package after those that it imports.
func (r *runner) settleAll(ctx context.Context, nodes []*node) {
	finished := make(chan struct{}, len(nodes))
	for _, n := range nodes {
		go func() {
			for _, imported := range n.imports {
				<-imported.done
			}
			n.err = r.settle(ctx, n)
			close(n.done)
			finished <- struct{}{}
		}()
	}
	for done := range nodes {
		<-finished
		if r.Progress != nil {
			r.Progress(done+1, len(nodes))
		}
	}
}

// settle finds a package's outcome: from the cache, by analysis, or at no cost if the package does not matter.
func (r *runner) settle(ctx context.Context, n *node) error {
	if err := n.obstacle(); err != nil {
		return err
	}
	matters := n.source.Matters() && len(n.GoFiles)+len(n.CgoFiles) > 0
	var key cache.Key
	var cached bool
	err := r.work(ctx, func() error {
		content, err := r.contentKey(n)
		if err != nil {
			return err
		}
		n.typesKey = n.withImportedTypes(content)
		if matters {
			key = r.outcomeKey(n)
			n.outcome, cached = r.store.outcome(key)
		}
		return nil
	})
	if err != nil || !matters {
		return err
	}
	if !cached {
		if err := r.loadTypes(ctx, n.imports); err != nil {
			return err
		}
		if err := r.work(ctx, func() error { return r.analyse(ctx, n, key) }); err != nil {
			return err
		}
	}
	n.factKey = r.store.factKey(n.fact)
	if n.own() { // the early cut-off: importers depend on what they can see, not on the files
		n.typesKey = n.withImportedTypes(n.surface)
	}
	return nil
}

// work runs job when a worker is free. A panic becomes an error. The job must not wait for other work.
func (r *runner) work(ctx context.Context, job func() error) (err error) {
	r.workers <- struct{}{}
	defer func() {
		<-r.workers
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	if err := ctx.Err(); err != nil {
		return err
	}
	return job()
}
