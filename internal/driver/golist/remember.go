package golist

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/cache"
	"github.com/retrylint/retrylint/internal/files"
)

// worthRemembering reports whether scanning the tree is cheaper than the go command, and sees all that it sees.
func worthRemembering(q Query, env Env) bool {
	wide := slices.ContainsFunc(q.Patterns, func(pattern string) bool { return strings.HasSuffix(pattern, "...") })
	return wide && !strings.Contains(env["GOFLAGS"], "-modfile") && !strings.Contains(env["GOFLAGS"], "-overlay")
}

// listingKey covers all that can change a listing, and not where the checkout lies.
func listingKey(q Query, env Env, t *tree) cache.Key {
	h := new(cache.Hash).Text("listing", files.Rel(t.root, q.Dir), q.Tags).Text(q.Patterns...).Keys(t.key())
	if q.Tests {
		h.Text("tests")
	}
	for _, name := range listingVariables {
		if name == "GOMOD" || name == "GOWORK" {
			h.Text(files.Rel(t.root, env[name]))
		} else {
			h.Text(env[name])
		}
	}
	return h.Key()
}

// explains reports whether the listing is sound and follows from the tree and from released code alone.
// A failure is never remembered, as its cause may be the network.
func (t *tree) explains(listing Listing) bool {
	return len(listing.Unmatched) == 0 && !slices.ContainsFunc(listing.Packages, func(p *Package) bool {
		return p.Error != nil || p.Release == "" && !t.folders[p.Dir]
	})
}

func remember(store *cache.Cache, key cache.Key, listing Listing) {
	portable := make([]Package, len(listing.Packages))
	for i, p := range listing.Packages {
		portable[i] = *p
		if p.Release == "" {
			portable[i].Dir = files.Rel(listing.Env.root(), p.Dir)
		}
	}
	store.Put(key, portable)
}

func recall(store *cache.Cache, key cache.Key, env Env) ([]*Package, bool) {
	var packages []*Package
	if !store.Get(key, &packages) {
		return nil, false
	}
	present := map[string]bool{}
	for _, p := range packages {
		switch {
		case !filepath.IsAbs(p.Dir):
			p.Dir = filepath.Join(env.root(), p.Dir)
		case !present[p.Release]:
			if _, err := os.Stat(p.Dir); err != nil {
				return nil, false // the module cache was emptied, and the go command must fill it again
			}
			present[p.Release] = true
		}
	}
	return packages, true
}
