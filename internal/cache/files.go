package cache

import (
	"os"
	"sync"
	"sync/atomic"
)

// Files reads files and remembers the key of each one's content, so that a run notices a file that is saved
// between the making of a key and the work that is stored under it. The zero value is ready for concurrent use.
type Files struct {
	keys    sync.Map
	changed atomic.Bool
}

// Read returns a file's content and the key of that.
func (f *Files) Read(path string) ([]byte, Key, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, Key{}, err
	}
	key := Sum(data)
	if first, _ := f.keys.LoadOrStore(path, key); first != key {
		f.changed.Store(true)
	}
	return data, key, nil
}

// Key returns the key of a file's content as it was first read.
func (f *Files) Key(path string) (Key, error) {
	if key, ok := f.keys.Load(path); ok {
		return key.(Key), nil
	}
	_, key, err := f.Read(path)
	return key, err
}

// Changed reports whether two readings of a file have differed. Nothing may be stored from then on.
func (f *Files) Changed() bool {
	return f.changed.Load()
}
