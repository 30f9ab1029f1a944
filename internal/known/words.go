package known

import (
	"regexp"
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

// The vocabularies.
var (
	// Cleanup names work that has to finish although its caller has given up.
	Cleanup Vocabulary = set("shutdown", "close", "stop", "rollback", "unlock", "release", "cleanup", "clean", "kill",
		"abort", "cancel", "flush", "teardown", "terminate", "revoke", "deregister", "unregister", "disconnect", "drain",
		"undo", "revert", "compensate", "finalize", "destroy", "resign", "unsubscribe", "nack", "ack", "detach", "detached", "audit",
		"delete", "deletion", "remove", "logout")
	// Lifetime names a function whose context lasts as long as what it sets up or runs.
	Lifetime Vocabulary = set("new", "run", "start", "serve", "init", "initialize", "setup", "main", "bootstrap", "provision")
	// Polling names a wait for a state.
	Polling Vocabulary = set("wait", "await", "poll")
	// Prompting names a package that asks a person.
	Prompting Vocabulary = set("prompt", "promptui", "prompter", "survey", "huh", "readline", "liner")
	// Blocking names a unary RPC that answers only when something has happened.
	Blocking Vocabulary = set("wait", "await", "poll", "watch", "lock", "campaign", "run", "exec", "execute")
	// Linking names the opening of a lasting connection.
	Linking Vocabulary = set("connect", "reconnect", "dial", "redial", "subscribe", "resubscribe")
	// Readiness names an endpoint that tells whether a process is up.
	Readiness Vocabulary = set("health", "healthz", "healthy", "ready", "readyz", "readiness", "livez", "alive", "reachable")
	// Reading names an operation that changes nothing.
	Reading Vocabulary = set("search", "msearch", "query", "queries", "graphql", "get", "list", "lookup", "find", "fetch",
		"read", "exists", "describe", "check", "validate", "verify", "introspect", "count", "keys", "token", "tokens",
		"login", "auth", "authenticate", "oauth", "embed", "embeddings", "completions", "chat", "predict", "download", "resolve", "info", "status")
	// Querying names a search wherever it stands in a path or a name.
	Querying Vocabulary = set("search", "query", "graphql", "lookup", "llm", "inference", "anthropic", "openai", "gemini")
	// Settling names an operation that leaves the same state however often it is done.
	Settling Vocabulary = set("heartbeat", "ping", "connect", "disconnect", "set", "upsert", "ensure", "cancel", "stop",
		"pause", "resume", "renew", "refresh", "delete", "remove", "ack", "logout", "sync", "register", "promote", "init", "reload", "start", "restart", "enable", "disable", "activate", "deactivate", "upload")
	// Paying names a request that moves money or goods each time that it arrives.
	Paying Vocabulary = set("order", "orders", "book", "booking", "reserve", "reservation", "purchase", "checkout", "charge", "charges",
		"pay", "payment", "payments", "payout", "payouts", "refund", "refunds", "transfer", "transfers", "invoice", "invoices", "withdraw",
		"deposit", "credit", "debit", "capture", "billing", "ledger", "ship", "shipment", "shipments")
	// Creating names one that makes or sends something.
	Creating Vocabulary = set("create", "insert", "submit", "enqueue", "place", "issue", "email", "mail", "sms", "comment", "ticket")
	// Adding names a change that accumulates.
	Adding Vocabulary = set("add", "append", "increment", "decrement", "adjust", "credit", "debit", "charge", "top", "balance")
	// Waiting names a call that may block to pace its caller.
	Waiting Vocabulary = set("wait", "sleep", "backoff", "delay", "pause", "take", "acquire", "next", "retry", "throttle",
		"after", "attempt", "ongoing", "continue")
	// Limits names a field that holds a timeout or a wait.
	Limits Vocabulary = set("timeout", "deadline", "wait", "delay", "backoff", "interval")
	// Streaming names a response that is meant to stay open.
	Streaming Vocabulary = set("stream", "streaming", "watch", "events", "sse", "subscribe", "follow", "tail", "logs", "websocket", "upgrade")
	// Identity names a value that tells one operation from another.
	Identity Vocabulary = set("uuid", "guid", "nonce", "sequence", "seq", "offset", "dedup", "deduplication", "dedupe")
	// ServerWait names a header in which a server says when to come back.
	ServerWait Vocabulary = set("retry", "reset", "ratelimit", "backoff")
)

// Awaiting matches a message that speaks of waiting for something to come up, or for a lock.
var Awaiting = regexp.MustCompile(`(?i)\b(unhealthy|not (yet )?(ready|healthy)|waiting for .*\b(to (be|start|come)|ready|available)|still being|is locked|sqlite_busy|lock wait)\b`)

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

var units = map[string]time.Duration{
	"ms": time.Millisecond, "msec": time.Millisecond, "millis": time.Millisecond, "milliseconds": time.Millisecond,
	"sec": time.Second, "secs": time.Second, "second": time.Second, "seconds": time.Second,
	"mins": time.Minute, "minutes": time.Minute, "hours": time.Hour, "days": 24 * time.Hour,
}

// UnitOf returns the unit that the last word of a name states, or 0.
func UnitOf(name string) time.Duration {
	words := Words(name)
	if len(words) == 0 || slices.Contains(words, "per") {
		return 0
	}
	return units[words[len(words)-1]]
}

// Exits reports whether a function's name says that it never returns. FatalIf and PanicOnErr may.
func Exits(name string) bool {
	return name == "Exit" || name == "Goexit" ||
		(strings.HasPrefix(name, "Fatal") || strings.HasPrefix(name, "Panic")) && !strings.Contains(name, "Err") && !strings.Contains(name, "If")
}
