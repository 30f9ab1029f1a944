package driver

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/retrylint/retrylint/internal/cache"
	"github.com/retrylint/retrylint/internal/driver/cgo"
	"github.com/retrylint/retrylint/internal/settings"
)

// contentKey covers a package's own files and how they are read, but not where they lie.
func (r *runner) contentKey(n *node) (cache.Key, error) {
	names := slices.Concat(n.GoFiles, n.CgoFiles)
	h := new(cache.Hash).Text(r.env["GOVERSION"], r.env["GOOS"], r.env["GOARCH"])
	h.Text(n.Path(), n.Release, n.goVersion())
	if n.translated() {
		env, err := r.cgoEnv()
		if err != nil {
			return cache.Key{}, err
		}
		for _, name := range cgo.Variables {
			h.Text(env[name])
		}
		h.Text(n.CgoCPPFLAGS...).Text(n.CgoCFLAGS...).Text(n.CgoPkgConfig...)
		names = append(names, cgo.Headers(n.Package)...)
	}
	h.Text(names...)
	if n.Release != "" {
		return h.Key(), nil
	}
	for _, name := range names {
		key, err := r.files.Key(filepath.Join(n.Dir, name))
		if err != nil {
			return cache.Key{}, err
		}
		h.Keys(key)
	}
	return h.Key(), nil
}

// withImportedTypes joins a key to the keys of all the types that the package can see.
func (n *node) withImportedTypes(key cache.Key) cache.Key {
	h := new(cache.Hash).Keys(key)
	for _, imported := range n.imports {
		h.Keys(imported.typesKey)
	}
	return h.Key()
}

// outcomeKey covers every input of a package's analysis. n.typesKey must still stand for the package's files.
func (r *runner) outcomeKey(n *node) cache.Key {
	setText, _ := json.Marshal(r.settingsFor(n)) // settings are plain data
	h := new(cache.Hash).Text("outcome", fmt.Sprint(n.own(), r.reports(n)), string(setText)).Keys(n.typesKey)
	for _, imported := range n.imports {
		h.Keys(imported.factKey)
	}
	if r.wantsWhole(n) {
		h.Text(n.Dir) // a whole unit names its files
	}
	return h.Key()
}

// settingsFor returns the settings that bear on a package, so that a change to the others costs it nothing.
func (r *runner) settingsFor(n *node) settings.Settings {
	if r.reports(n) {
		return r.Settings
	}
	return settings.Settings{Model: r.Settings.Model}
}

func (r *runner) reports(n *node) bool {
	return !r.WantUnits && n.reported()
}

func (r *runner) wantsWhole(n *node) bool {
	return r.WantUnits && n.own()
}
