package sim

import (
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// This file records what a server does with an idempotency key that it has received.

const inMemoryStore = "memory"

func (m *machine) noteStore(op model.StoreOp) {
	if m.probe != nil || m.made != nil {
		return
	}
	op.At = m.here()
	if held := m.ghost(heldLock, zeroes[ir.Int]).val; !held.is(0) {
		op.Lock = held.id
	}
	m.out.Stores = append(m.out.Stores, op)
}

func scoped(key *value) bool {
	return key.kind != text || strings.Count(key.text, model.Hole) > 1 ||
		slices.ContainsFunc(known.Words(key.text), func(word string) bool { return !known.Namespaces[word] })
}

// noteEntryName records that a name which holds the payload's digest finds no result for another payload.
func (m *machine) noteEntryName(name *value) {
	m.out.Compared = m.out.Compared || name.has(digest)
}

// noteUnseenClaim records that code which is not visible is asked to lock a key.
func (m *machine) noteUnseenClaim(c *call) {
	if keyAmong(c.args) != nil && known.Locking.In(ir.Base(c.name)) {
		m.noteStore(model.StoreOp{Kind: model.Claim, Scoped: true, ExistenceOnly: true})
	}
}

func (m *machine) readStore(entries, key *value, class ir.Class) *value {
	m.noteEntryName(key)
	if m.outlivesRequest(entries) {
		m.noteStore(model.StoreOp{Kind: model.Read, Store: inMemoryStore, Slot: key.id, Replayed: class != ir.Bool, Scoped: scoped(key)})
	}
	return m.fresh(class, outside|stored)
}

// outlivesRequest reports whether a map was there before the handler began.
func (m *machine) outlivesRequest(entries *value) bool {
	return slices.ContainsFunc(m.cells(entries, ir.Map), func(c *cell) bool {
		if c.at == nil || c.born < m.began {
			return true
		}
		for f := m.frame; f != nil; f = f.parent {
			if f.Entry == model.Detached {
				return !c.at.Within(&f.Frame)
			}
		}
		return false
	})
}

func (m *machine) writeMemoryStore(kind model.StoreKind, entries, key, v *value) {
	// Code that is not followed may have mixed the key with anything.
	if !key.has(keyed) || key.has(lost) || !m.outlivesRequest(entries) {
		return
	}
	// Any deletion in the package, or a stored time, may be the expiry.
	expires := slices.ContainsFunc(m.frame.code.pkg.Writers, func(w *ir.Writers) bool { return w.Deleted })
	m.reach(v, "", 2, func(_ string, part *value) { expires = expires || part.has(clock) })
	m.noteStore(model.StoreOp{
		Kind: kind, Store: inMemoryStore, Slot: key.id, Expires: answer(expires), Unique: model.No, Scoped: scoped(key), ExistenceOnly: isMarker(v),
	})
}

// isMarker reports whether a stored value says only that, or when, a key was seen.
func isMarker(v *value) bool {
	v = v.unboxed()
	return v.isZero() || v.class.Scalar() && (v.settled() || v.has(clock))
}

// noteComparison records that what a store held was compared with what has arrived.
func (m *machine) noteComparison(x, y *value) {
	if x.has(stored) != y.has(stored) && !x.settled() && !y.settled() && x.class != ir.Error {
		m.out.Compared = true
	}
}

// noteJointUse records that a function of text or slices is given what a store held and what has arrived, as a comparison is.
func (m *machine) noteJointUse(c *call) {
	if len(c.args) == 2 && known.Under(ir.PathOf(c.name), "strings", "bytes", "slices", "maps", "cmp") && strings.Count(c.name, ".") == 1 {
		m.noteComparison(c.args[0], c.args[1])
	}
}

// noteUnseenComparison records that a function which is not followed judges two values, after a key has been looked up.
func (m *machine) noteUnseenComparison(c *call) {
	judges := len(c.Results) == 1 && (c.Results[0] == ir.Bool || c.Results[0] == ir.String || c.Results[0] == ir.Error)
	if judges && len(c.args) == 2 && len(m.out.Stores) > 0 && c.args[0].class == c.args[1].class {
		m.out.Compared = true
	}
}

// noteReplay records that the value of a read is fetched, and not only whether there is one.
func (m *machine) noteReplay(from *value, c *call) {
	if from.has(stored) && ir.Base(c.name) != "Err" {
		for i := range m.out.Stores {
			if op := &m.out.Stores[i]; op.Kind == model.Read && op.Store != inMemoryStore && !op.ExistenceOnly {
				op.Replayed = true
			}
		}
	}
}

func markStored(result *value) *value {
	if result.kind == tuple {
		return tupleOf(append([]*value{result.parts[0].tainted(stored)}, result.parts[1:]...)...)
	}
	return result.tainted(stored)
}

func keyAmong(args []*value) *value {
	for _, arg := range args {
		if arg.kind == list {
			if key := keyAmong(arg.parts); key != nil {
				return key
			}
		} else if arg.has(keyed) {
			return arg.unboxed()
		}
	}
	return nil
}

func (m *machine) useRedisStore(c *call, result *value) *value {
	key, command := keyAmong(c.args[min(2, len(c.args)):]), ir.Base(c.name)
	name := c.arg(2)
	if name.kind == list && len(name.parts) > 0 {
		name = name.parts[0]
	}
	if key == nil && slices.ContainsFunc(m.out.Stores, func(op model.StoreOp) bool { return op.Slot == name.id }) {
		key = name // the set or hash that holds the keys
	}
	// What Set stores is a value, even if that is a key.
	if key == nil || strings.HasPrefix(command, "Set") && !name.has(keyed) {
		return result
	}
	m.noteEntryName(name)
	op := model.StoreOp{Store: string(known.Redis), Slot: name.id, Unique: model.No, Scoped: scoped(key)}
	switch command {
	case "Get", "HGet", "HGetAll", "Exists", "SIsMember", "HExists":
		op.Kind, op.ExistenceOnly = model.Read, !strings.Contains(command, "Get")
		result = markStored(result)
	case "Set", "SetEx", "SetNX":
		if op.Kind = model.Write; command == "SetNX" {
			op.Kind = model.Claim
		}
		op.ExistenceOnly = isMarker(c.arg(-2))
		if op.Expires = model.Unknown; c.arg(-1).is(0) {
			op.Expires = model.No
		}
	case "HSet":
		op.Kind, op.Expires = model.Write, model.No
	case "SAdd", "HSetNX":
		op.Kind, op.Expires = model.Claim, model.No
	case "Del", "Unlink", "HDel", "SRem":
		if m.here().OnError {
			return result // the keys of requests that succeed stay
		}
		op.Kind = model.Expire
	default: // a script, a transaction or a command with options
		if op.Kind = model.Claim; strings.Contains(command, "Expire") {
			op.Kind = model.Expire
		}
		m.noteEntryName(c.arg(-1)) // a script may compare the digest that it is given
		result = markStored(result)
	}
	m.noteStore(op)
	return result
}

// useSQLStore looks only at a statement's first word and at a few others: there is no SQL parser.
func (m *machine) useSQLStore(c *call, result *value) *value {
	i := slices.IndexFunc(c.args, func(v *value) bool { return v.kind == text })
	key := keyAmong(c.args)
	if i < 0 || key == nil {
		return result
	}
	query := strings.ToLower(strings.Join(strings.Fields(c.args[i].text), " "))
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(query, word) })
	}
	op := model.StoreOp{Store: string(known.SQL), Slot: key.id, Scoped: true}
	switch {
	case has("_lock(", "for update", "on conflict", "on duplicate", "insert ignore", "insert or "):
		op.Kind = model.Claim
	case strings.HasPrefix(query, "select"):
		m.noteEntryName(c.arg(-1))
		op.Kind, op.ExistenceOnly = model.Read, has("select 1", "select exists", "select count")
	case strings.HasPrefix(query, "insert into "):
		table, _, _ := strings.Cut(strings.TrimPrefix(query, "insert into "), "(")
		op.Kind, op.Unique = model.Write, uniqueIn(m.frame.code.pkg.Schema, strings.TrimSpace(table))
	default:
		return result
	}
	m.noteStore(op)
	return markStored(result)
}

// uniqueIn says whether a visible schema may reject a second row with the same key.
func uniqueIn(schema []string, table string) model.Answer {
	all := strings.Join(schema, ";")
	if !strings.Contains(all, "table "+table) && !strings.Contains(all, "exists "+table) {
		return model.Unknown
	}
	for clause := range strings.SplitSeq(strings.NewReplacer("\n", ";", ", ", ",").Replace(all), ";") {
		if strings.Contains(clause, "unique") || strings.Contains(clause, "primary key") && strings.Count(clause, "key") > 1 {
			return model.Unknown
		}
	}
	return model.No
}

func init() {
	define("sync.Map", "Load", func(m *machine, c *call) *value {
		if !c.args[1].has(keyed) {
			return m.results(c, m.tick(), lost)
		}
		return tupleOf(m.readStore(c.args[0], c.args[1].unboxed(), ir.Interface), m.fresh(ir.Bool, outside))
	})
	define("sync.Map", "Store LoadOrStore", func(m *machine, c *call) *value {
		kind := model.Write
		if len(c.Results) > 0 {
			kind = model.Claim
		}
		m.writeMemoryStore(kind, c.args[0], c.args[1].unboxed(), c.args[2])
		return m.results(c, m.tick(), lost)
	})
	receive := func(m *machine, c *call) *value {
		if !m.isKeyHeader(c.arg(-1).text) {
			return m.guess(c, nil)
		}
		return m.derive(ir.Slice, c.name, c.args).tainted(keyed)
	}
	define(grpcPath+"/metadata", "ValueFromIncomingContext MD.Get", receive)
	hashes := func(m *machine, c *call) *value {
		sum := m.guess(c, nil)
		if keyAmong(c.args) == nil {
			return sum.tainted(digest)
		}
		return sum
	}
	for _, name := range []string{"crypto/sha256.Sum256", "crypto/sha512.Sum512", "crypto/sha1.Sum", "crypto/md5.Sum", "hash.Hash.Sum"} {
		natives[name] = hashes
	}
	compares := func(m *machine, c *call) *value {
		m.noteComparison(c.args[0], c.args[1])
		return m.guess(c, nil)
	}
	define("reflect", "DeepEqual", compares)
	define("crypto/subtle", "ConstantTimeCompare", compares)
	define("crypto/hmac", "Equal", compares)
	define("google.golang.org/protobuf/proto", "Equal", compares)
}
