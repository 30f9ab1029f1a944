package known

import (
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
)

// Words splits an identifier, header name or URL path into lower-case words.
func Words(name string) []string {
	if words, ok := wordsOf.Load(name); ok {
		return words.([]string)
	}
	words := split(name)
	wordsOf.Store(name, words)
	return words
}

// wordsOf remembers the words of each name, since the same few are asked for again and again.
var wordsOf sync.Map

func split(name string) (words []string) {
	runes, start := []rune(name), 0
	cut := func(end, next int) {
		if end > start {
			words = append(words, strings.ToLower(string(runes[start:end])))
		}
		start = next
	}
	for i, r := range runes {
		switch {
		case !unicode.IsLetter(r):
			cut(i, i+1)
		case unicode.IsUpper(r) && i > start &&
			(unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])):
			cut(i, i)
		}
	}
	cut(len(runes), len(runes))
	return words
}

// Vocabulary is a set of words with one meaning. Names only ever silence a finding or identify
// what the code cannot show, such as a key.
type Vocabulary map[string]bool

// In reports whether a name holds one of the words.
func (v Vocabulary) In(name string) bool {
	return slices.ContainsFunc(Words(name), func(word string) bool { return v[word] })
}

// Starts reports whether a name starts with one of the words.
func (v Vocabulary) Starts(name string) bool {
	words := Words(name)
	return len(words) > 0 && v[words[0]]
}

// keyNames are the usual names of an idempotency key, without separators.
var keyNames = []string{"idempoten", "clienttoken", "clientrequesttoken", "deduplicationid", "dedupkey", "dedupid",
	"dedupekey", "webhookid", "repeatabilityrequestid", "paypalrequestid"}

// IsKey reports whether a header, field or parameter name is that of an idempotency key.
func IsKey(name string) bool {
	if len(name) < len("dedupid") || !strings.ContainsAny(name, "pPkK") {
		return false
	}
	joined := strings.Join(Words(name), "")
	return slices.ContainsFunc(keyNames, func(key string) bool { return strings.Contains(joined, key) })
}

// IsReceivedKey is IsKey for a field that a server reads. There a client token is more often a credential,
// a webhook's ID names a subscription, and a key for deduplication merges different payloads on purpose.
func IsReceivedKey(name string) bool {
	return IsKey(name) && !slices.ContainsFunc([]string{"clienttoken", "webhookid", "dedupkey", "dedupekey"}, func(other string) bool {
		return strings.HasSuffix(strings.ToLower(name), other)
	})
}

var units = map[string]time.Duration{
	"ms": time.Millisecond, "msec": time.Millisecond, "millis": time.Millisecond, "milliseconds": time.Millisecond,
	"sec": time.Second, "secs": time.Second, "second": time.Second, "seconds": time.Second,
	"mins": time.Minute, "minutes": time.Minute, "hours": time.Hour, "days": 24 * time.Hour,
}

// UnitOf returns the unit that the last word of a name states, or 0.
func UnitOf(name string) time.Duration {
	words := Words(name)
	if len(words) == 0 || slices.Contains(words, "per") || slices.Contains(words, "nano") {
		return 0
	}
	return units[words[len(words)-1]]
}

// Exits reports whether a function's name says that it never returns. FatalIf and PanicOnErr may.
func Exits(name string) bool {
	return name == "Exit" || name == "Goexit" ||
		(strings.HasPrefix(name, "Fatal") || strings.HasPrefix(name, "Panic")) && !strings.Contains(name, "Err") && !strings.Contains(name, "If")
}
