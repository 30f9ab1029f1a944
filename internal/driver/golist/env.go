package golist

import (
	"cmp"
	"os"
	"path/filepath"
)

// Env holds variables of the go command.
type Env map[string]string

// listingVariables are the variables that decide which packages and files make up a build.
// GOCACHE and the proxies do not, and the C compiler's flags are slow to ask for.
var listingVariables = []string{
	"GOVERSION", "GOROOT", "GOMODCACHE", "GOMOD", "GOWORK", "GOFLAGS", "GOEXPERIMENT", "GOFIPS140", "CGO_ENABLED",
	"GOOS", "GOARCH", "GO386", "GOAMD64", "GOARM", "GOARM64", "GOMIPS", "GOMIPS64", "GOPPC64", "GORISCV64", "GOWASM",
}

// workFile returns the path of the go.work in use, if any.
func (e Env) workFile() string {
	if e["GOWORK"] == "off" {
		return ""
	}
	return e["GOWORK"]
}

// root returns the folder of the workspace or else the main module, or "" outside both.
func (e Env) root() string {
	file := cmp.Or(e.workFile(), e["GOMOD"])
	if file == "" || file == os.DevNull {
		return ""
	}
	return filepath.Dir(file)
}
