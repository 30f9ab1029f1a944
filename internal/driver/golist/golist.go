// Package golist asks the go command which packages and files make up a build, and remembers the answer.
package golist

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/cache"
)

// Query says what to list.
type Query struct {
	Tool
	Patterns []string
	Tags     string
	Tests    bool
}

// Listing is the packages that a query names, and all that they import.
type Listing struct {
	Env      Env
	Packages []*Package
	// Unmatched holds the patterns that name no package.
	Unmatched []string
}

// Load answers a query, from store if nothing has changed that the go command would look at.
func Load(ctx context.Context, q Query, store *cache.Cache, reader *cache.Files) (Listing, error) {
	env, err := q.ReadEnv(ctx, listingVariables...)
	if err != nil {
		return Listing{}, err
	}
	if env.root() == "" {
		return Listing{}, fmt.Errorf("no go.mod in %s or any folder above it: run retrylint inside a Go module", q.Dir)
	}
	if store == nil || !worthRemembering(q, env) {
		return list(ctx, q, env)
	}
	before, err := scanTree(env, reader)
	if err != nil {
		return list(ctx, q, env) // which explains the fault, if it matters
	}
	key := listingKey(q, env, before)
	if packages, ok := recall(store, key, env); ok {
		return Listing{Env: env, Packages: packages}, nil
	}
	listing, err := list(ctx, q, env)
	if err == nil && before.explains(listing) && before.unchanged() {
		remember(store, key, listing)
	}
	return listing, err
}

var unmatchedWarning = regexp.MustCompile(`(?m)^go: warning: "(.*)" matched no packages`)

func list(ctx context.Context, q Query, env Env) (Listing, error) {
	args := []string{"list", "-e", "-deps", "-pgo=off", "-buildvcs=false", "-json=" + fields}
	if q.Tags != "" {
		args = append(args, "-tags="+q.Tags)
	}
	if q.Tests {
		args = append(args, "-test")
	}
	cmd := q.Command(ctx, "go", slices.Concat(args, []string{"--"}, q.Patterns)...)
	// On an empty build cache, indexing whole modules costs more than the listing itself.
	cmd.Env = append(cmd.Env, "GODEBUG="+strings.TrimPrefix(os.Getenv("GODEBUG")+",goindex=0", ","), "GOGC=400")
	out, warnings, err := Output(cmd)
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Env: env}
	for _, match := range unmatchedWarning.FindAllStringSubmatch(warnings, -1) {
		listing.Unmatched = append(listing.Unmatched, match[1])
	}
	tested, standard := map[string]bool{}, map[string]bool{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := new(Package)
		if err := decoder.Decode(p); err != nil {
			return Listing{}, fmt.Errorf("reading the output of go list: %w", err)
		}
		// The go command does not mark the external tests of a standard package, which it lists after that package.
		p.Standard = p.Standard || standard[p.ForTest]
		standard[p.ImportPath] = p.Standard
		p.complete(q.Dir, env)
		tested[p.ForTest+".test"] = true
		listing.Packages = append(listing.Packages, p)
	}
	// The main package of a test is the go command's own work.
	listing.Packages = slices.DeleteFunc(listing.Packages, func(p *Package) bool { return tested[p.ImportPath] })
	return listing, nil
}
