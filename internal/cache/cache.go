// Package cache keeps values on disk under a hash of everything that they depend on.
//
// A cache that is missing, damaged, read-only or full acts as an empty one, so no operation returns an error.
package cache

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"

	gocache "github.com/rogpeppe/go-internal/cache"
)

// Variable is the environment variable that names the cache's folder, or is "off".
const Variable = "RETRYLINT_CACHE"

// Cache is safe for concurrent use, also by several processes. A nil Cache holds nothing.
type Cache struct {
	disk *gocache.Cache
	// program is part of every key, so that no build reads what another has stored.
	program Key
}

// Open returns the cache that the environment names, or nil if it is off or cannot be made.
func Open() *Cache {
	dir := os.Getenv(Variable)
	switch dir {
	case "off":
		return nil
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(base, "retrylint")
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil
	}
	disk, err := gocache.Open(dir)
	if err != nil {
		return nil
	}
	self, err := program()
	if err != nil {
		return nil
	}
	return &Cache{disk, self}
}

func (c *Cache) id(key Key) gocache.ActionID {
	return gocache.ActionID(new(Hash).Keys(c.program, key).Key())
}

// Get decodes what is stored under key into the zero value that into points to, and reports whether it could.
func (c *Cache) Get(key Key, into any) bool {
	if c == nil {
		return false
	}
	data, _, err := c.disk.GetBytes(c.id(key)) // verifies a checksum
	return err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(into) == nil
}

// Put stores the exported fields of value under key, if it can.
func (c *Cache) Put(key Key, value any) {
	var data bytes.Buffer
	if c != nil && gob.NewEncoder(&data).Encode(value) == nil {
		_ = c.disk.PutBytes(c.id(key), data.Bytes())
	}
}

// Trim removes what has not been used for five days. It looks at most once a day.
func (c *Cache) Trim() {
	if c != nil {
		_ = c.disk.Trim()
	}
}
