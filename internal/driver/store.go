package driver

import (
	"slices"
	"sync"

	"github.com/retrylint/retrylint/internal/cache"
	"github.com/retrylint/retrylint/internal/summary"
)

// store keeps outcomes in the cache. A unit is stored, and held in memory, once, however many facts carry it.
type store struct {
	disk  *cache.Cache
	files *cache.Files

	mu sync.Mutex
	// units holds a function that returns the unit of each key, or nil if the cache has lost it.
	units map[cache.Key]func() *summary.Unit
	keys  map[*summary.Unit]cache.Key
}

// record is an outcome on disk.
type record struct {
	HasFact bool
	// Units is the keys of the fact's units, end to end, which decodes much faster than a list.
	Units    []byte
	Whole    *summary.Unit
	Findings []Finding
	Surface  cache.Key
}

func openStore(files *cache.Files) *store {
	return &store{disk: cache.Open(), files: files, units: map[cache.Key]func() *summary.Unit{}, keys: map[*summary.Unit]cache.Key{}}
}

// put stores a value, unless a file was saved during the run: the key may then describe other content.
func (s *store) put(key cache.Key, value any) {
	if !s.files.Changed() {
		s.disk.Put(key, value)
	}
}

// outcome returns what was saved under key, if all of it is still there.
func (s *store) outcome(key cache.Key) (outcome, bool) {
	var rec record
	if !s.disk.Get(key, &rec) {
		return outcome{}, false
	}
	out := outcome{whole: rec.Whole, findings: rec.Findings, surface: rec.Surface}
	if rec.HasFact {
		out.fact = new(summary.Fact)
	}
	for unitKey := range slices.Chunk(rec.Units, len(cache.Key{})) {
		unit := s.unit(cache.Key(unitKey))
		if unit == nil {
			return outcome{}, false
		}
		out.fact.Units = append(out.fact.Units, unit)
	}
	return out, true
}

func (s *store) save(key cache.Key, out outcome) {
	s.put(key, record{out.fact != nil, s.unitKeys(out.fact), out.whole, out.findings, out.surface})
}

// factKey returns the key of a fact's content, or the zero key if there is no fact.
func (s *store) factKey(fact *summary.Fact) cache.Key {
	if fact == nil {
		return cache.Key{}
	}
	return cache.Sum(s.unitKeys(fact))
}

func (s *store) unitKeys(fact *summary.Fact) []byte {
	if fact == nil {
		return nil
	}
	keys := make([]byte, 0, len(fact.Units)*len(cache.Key{}))
	for _, unit := range fact.Units {
		key := s.unitKey(unit)
		keys = append(keys, key[:]...)
	}
	return keys
}

// unitKey returns the key of a unit's content, and stores a unit that is new.
func (s *store) unitKey(unit *summary.Unit) cache.Key {
	s.mu.Lock()
	key, known := s.keys[unit]
	s.mu.Unlock()
	if known {
		return key
	}
	key = new(cache.Hash).Text("unit", unit.Path).Keys(cache.Sum(unit.Data)).Key()
	s.put(key, unit)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keys[unit] = key
	s.units[key] = func() *summary.Unit { return unit }
	return key
}

func (s *store) unit(key cache.Key) *summary.Unit {
	s.mu.Lock()
	load := s.units[key]
	if load == nil {
		load = sync.OnceValue(func() *summary.Unit { return s.readUnit(key) })
		s.units[key] = load
	}
	s.mu.Unlock()
	return load()
}

func (s *store) readUnit(key cache.Key) *summary.Unit {
	unit := new(summary.Unit)
	if !s.disk.Get(key, unit) {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keys[unit] = key
	return unit
}
