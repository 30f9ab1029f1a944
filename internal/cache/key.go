package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"io"
	"os"
	"sync"
)

// Key is the hash of some content.
type Key [sha256.Size]byte

// Sum returns the key of data.
func Sum(data []byte) Key {
	return sha256.Sum256(data)
}

// Hash builds a key from parts. Different lists of parts never run together. The zero value is ready for use.
type Hash struct {
	data []byte
}

// Text adds a list of strings.
func (h *Hash) Text(parts ...string) *Hash {
	h.data = binary.AppendUvarint(append(h.data, 't'), uint64(len(parts)))
	for _, part := range parts {
		h.data = append(binary.AppendUvarint(h.data, uint64(len(part))), part...)
	}
	return h
}

// Keys adds a list of keys.
func (h *Hash) Keys(keys ...Key) *Hash {
	h.data = binary.AppendUvarint(append(h.data, 'k'), uint64(len(keys)))
	for _, key := range keys {
		h.data = append(h.data, key[:]...)
	}
	return h
}

// Key returns the key of the parts so far.
func (h *Hash) Key() Key {
	return Sum(h.data)
}

// program returns the key of the running executable.
var program = sync.OnceValues(func() (Key, error) {
	path, err := os.Executable()
	if err != nil {
		return Key{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return Key{}, err
	}
	defer func() { _ = file.Close() }()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return Key(sum.Sum(nil)), err
})
