package gate

// Comparison is the difference between the findings now and the old ones.
type Comparison struct {
	// New says of each current finding whether it is new.
	New []bool
	// Gone lists the old findings that no longer occur.
	Gone []Entry
}

// Renames lists the files that only one side has. Any of Removed may have become any of Added.
type Renames struct {
	Added, Removed map[string]bool
}

// Compare pairs each old finding with at most one current one, so that a second copy is new.
// It pairs within a file first, then within a package, then across renamed files.
func Compare(current, old []Entry, renames Renames) Comparison {
	c := Comparison{New: make([]bool, len(current)), Gone: old}
	for i := range c.New {
		c.New[i] = true
	}
	inFile := func(e Entry) (Entry, bool) { return e, true }
	inPackage := func(e Entry) (Entry, bool) { return e.inPackage(), true }
	among := func(paths map[string]bool) keyFunc {
		return func(e Entry) (Entry, bool) {
			return Entry{Function: e.Function, Rule: e.Rule, Code: e.Code}, paths[e.Path]
		}
	}
	c.pair(current, inFile, inFile)
	c.pair(current, inPackage, inPackage)
	c.pair(current, among(renames.Added), among(renames.Removed))
	return c
}

// keyFunc returns what must be equal for two entries to pair, and whether the entry takes part.
type keyFunc func(Entry) (Entry, bool)

func (c *Comparison) pair(current []Entry, currentKey, oldKey keyFunc) {
	unpaired := map[Entry]int{}
	for _, entry := range c.Gone {
		if key, ok := oldKey(entry); ok {
			unpaired[key]++
		}
	}
	for i, entry := range current {
		if key, ok := currentKey(entry); ok && c.New[i] && unpaired[key] > 0 {
			unpaired[key]--
			c.New[i] = false
		}
	}
	var gone []Entry
	for _, entry := range c.Gone {
		key, ok := oldKey(entry)
		if !ok {
			gone = append(gone, entry)
		} else if unpaired[key] > 0 {
			unpaired[key]--
			gone = append(gone, entry)
		}
	}
	c.Gone = gone
}
