// Package mesh reads retry policies from Istio, Gateway API, Envoy and gRPC configuration files.
package mesh

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/files"
	"github.com/retrylint/retrylint/internal/retrymap"
)

const (
	maxFileSize = 8 << 20
	maxDepth    = 100
	// maxValues is for one file, with each alias counted as all that it stands for.
	maxValues = 1_000_000
	// bytesPerValue makes a long string count as many values.
	bytesPerValue = 32
	maxRoutes     = 100_000
)

// Load reads the policies in the given files, and in the YAML and JSON files below the given folders.
// A path that holds none is an error, since a map without its layers would look better than it is.
func Load(paths ...string) ([]retrymap.Policy, error) {
	var r reader
	for _, path := range paths {
		names, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		before := r.found()
		for _, name := range names {
			data, err := files.ReadAtMost(name, maxFileSize)
			if err != nil {
				return nil, err
			}
			if r.read(name, data); r.err != nil {
				return nil, r.err
			}
		}
		if r.found() == before {
			return nil, fmt.Errorf("%s: holds no Istio VirtualService, Gateway API HTTPRoute, Envoy route configuration or gRPC service config", path)
		}
	}
	return r.finish()
}

func filesAt(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	var names []string
	// The separator makes the walk enter a path that is a link to a folder.
	root := path + string(filepath.Separator)
	err = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != root && strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") &&
			slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))):
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// reader collects policies and keeps the first error, so that reading a field needs no check.
type reader struct {
	policies []retrymap.Policy
	// virtualServices wait for the last file, since one may delegate to another.
	virtualServices []value
	routes          int
	err             error
}

func (r *reader) found() int { return len(r.policies) + len(r.virtualServices) }

func (r *reader) read(name string, data []byte) {
	left := maxValues
	r.scanText(&source{reader: r, file: name, valuesLeft: &left}, data)
}

func (r *reader) scanText(src *source, data []byte) {
	for document := range src.documents(data) {
		r.scan(document)
	}
}

// scan looks for policies at any depth: they are also kept in lists, bootstrap files and config dumps.
func (r *reader) scan(v value) {
	switch {
	case r.err != nil:
	case v.isKind("networking.istio.io", "VirtualService"):
		r.virtualServices = append(r.virtualServices, v)
	case v.isKind("gateway.networking.k8s.io", "HTTPRoute"):
		r.add(v, httpRoute(v))
	case v.isKind("v1", "ConfigMap"):
		r.scanConfigMap(v)
	case v.get("virtualHosts").isList():
		r.addEnvoy(v)
	case v.get("methodConfig").isList():
		r.add(v, serviceConfig(v))
	default:
		for _, child := range v.children() {
			r.scan(child)
		}
	}
}

func (r *reader) scanConfigMap(configMap value) {
	for _, entry := range configMap.get("data").children() {
		holds := func(word string) bool { return strings.Contains(entry.node.Value, word) }
		if holds("virtual_hosts") || holds("virtualHosts") || holds("methodConfig") {
			r.scanText(entry.embedded(), []byte(entry.node.Value))
		}
	}
}

func (r *reader) add(at value, policy retrymap.Policy) {
	if r.routes += len(policy.Routes); r.routes > maxRoutes {
		at.failf("more than the limit of %d routes", maxRoutes)
	}
	policy.Pos = at.position()
	r.policies = append(r.policies, policy)
}

func (r *reader) finish() ([]retrymap.Policy, error) {
	r.addVirtualServices()
	if r.err != nil {
		return nil, r.err
	}
	return r.policies, nil
}
