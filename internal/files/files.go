// Package files holds the file-system steps that several packages share.
package files

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// ReadAtMost reads a file, and refuses one of more than limit bytes, a whole number of MiB, without reading on.
func ReadAtMost(name string, limit int64) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", name, limit>>20)
	}
	return data, nil
}

// FindUp returns the path of the first of names in dir, or else in the nearest folder above it.
func FindUp(dir string, names ...string) (string, bool) {
	for {
		for _, name := range names {
			if path := filepath.Join(dir, name); Exists(path) {
				return path, true
			}
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}

// Exists reports whether anything, even a broken link, has this name.
func Exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// Abs returns a clean path, which starts at dir unless it is absolute already.
func Abs(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Rel returns path relative to dir, or unchanged if it is on another volume.
func Rel(dir, path string) string {
	if rel, err := filepath.Rel(dir, path); err == nil {
		return rel
	}
	return path
}

// Within reports whether path is dir or lies below it.
func Within(dir, path string) bool {
	return filepath.IsLocal(Rel(dir, path))
}
