package sim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// mostOptions is how many alternatives a value may have before it counts as lost.
const mostOptions = 6

// reason is why one of two paths was taken.
type reason struct {
	id    uint64
	cause taint
	hint  *hint
}

func (r *reason) add(cond *value) {
	r.id, r.cause, r.hint = mix(r.id, cond.id), r.cause|cond.taint|cond.cause, sooner(r.hint, cond.hint)
}

// sooner merges two hints.
func sooner(a, b *hint) *hint {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	}
	merged := hint{passes: a.passes, limit: cmp.Or(a.limit, b.limit), started: cmp.Or(a.started, b.started), renewed: a.renewed || b.renewed}
	if a.passes < 0 || b.passes >= 0 && b.passes < a.passes {
		merged.passes = b.passes
	}
	return &merged
}

func same(a, b *value) bool {
	return a == b || a.id == b.id && a.kind == b.kind && a.kind != tuple && a.lo == b.lo && a.hi == b.hi &&
		a.filled == b.filled && a.taint == b.taint && a.cell == b.cell && len(a.parts) == len(b.parts)
}

// join returns a value that stands for both. Either may be nil, which stands for no value at all.
func join(a, b *value, why reason) *value {
	if a == nil || b == nil || same(a, b) {
		return cmp.Or(a, b)
	}
	joined := joinKinds(a, b, why)
	if joined.kind == tuple {
		return joined
	}
	joined.class, joined.made = cmp.Or(a.class, b.class), cmp.Or(a.made, b.made)
	joined.taint |= a.taint | b.taint
	joined.cause, joined.hint = a.cause|b.cause, sooner(a.hint, b.hint)
	if joined.id = a.id; a.id != b.id {
		joined.id = mix(mix(a.id, b.id), why.id)
		joined.cause, joined.hint = joined.cause|why.cause, sooner(joined.hint, why.hint)
	}
	return joined.limitNesting()
}

func joinKinds(a, b *value, why reason) *value {
	switch {
	case a.kind == number && b.kind == number:
		hull := &value{kind: number, lo: min(a.lo, b.lo), hi: max(a.hi, b.hi)}
		if a.id == b.id || sameProgress(a, b) {
			hull.extra = a.extra
		}
		return hull
	case a.kind == text && b.kind == text:
		return joinText(a, b)
	case a.kind == tuple && b.kind == tuple && len(a.parts) == len(b.parts):
		return tupleOf(joinEach(a.parts, b.parts, why)...)
	case a.kind == record && b.kind == record:
		return joinRecords(a, b, why)
	case (a.kind == list || a.kind == null) && (b.kind == list || b.kind == null) && a.kind+b.kind != 2*null:
		return joinLists(a, b, why)
	case a.id == b.id && a.kind == b.kind && a.kind != choice:
		merged := a.copy()
		merged.filled = a.filled && b.filled
		return merged
	case a.kind == boxed && b.kind == boxed && a.text == b.text:
		return &value{kind: boxed, text: a.text, parts: joinEach(a.parts, b.parts, why)}
	}
	return joinOptions(a, b)
}

func joinEach(a, b []*value, why reason) []*value {
	parts := make([]*value, len(a))
	for i := range parts {
		parts[i] = join(a[i], b[i], why)
	}
	return parts
}

func joinOptions(a, b *value) *value {
	options := make([]*value, 0, mostOptions/2)
	for _, side := range []*value{a, b} {
		parts := []*value{side}
		if side.kind == choice {
			parts = side.parts
		}
		for _, part := range parts {
			i := slices.IndexFunc(options, func(o *value) bool { return o.id == part.id && o.kind == part.kind })
			if i < 0 {
				options = append(options, part)
			} else if options[i].filled && !part.filled {
				options[i] = part
			}
		}
	}
	if len(options) > mostOptions {
		gone := opaque(cmp.Or(a.class, b.class), 0, lost)
		gone.filled = a.isNil() == model.No && b.isNil() == model.No
		return gone
	}
	return &value{kind: choice, parts: options}
}

// joinText keeps the start that two strings share, and both strings if they are few constants.
func joinText(a, b *value) *value {
	joined := &value{kind: text, text: a.text, filled: a.nonEmpty() && b.nonEmpty()}
	if a.id != b.id && !a.settled() && !b.settled() {
		joined.taint = alternative
	}
	if a.text != b.text {
		shared := 0
		for shared < min(len(a.text), len(b.text)) && a.text[shared] == b.text[shared] {
			shared++
		}
		joined.text = strings.TrimSuffix(a.text[:shared], model.Hole) + model.Hole
	}
	if first, second := a.spellings(), b.spellings(); first != nil && second != nil && len(first)+len(second) <= mostOptions {
		joined.extra = slices.Concat(first, second)
	}
	return joined
}

// spellings are the constants that a string may be.
type spellings []string

func (v *value) spellings() spellings {
	if s, ok := v.exactText(); ok {
		return spellings{s}
	}
	found, _ := v.extra.(spellings)
	return found
}

func (v *value) nonEmpty() bool { return v.filled || strings.Trim(v.text, model.Hole) != "" }

func joinLists(a, b *value, why reason) *value {
	if a.exactList() && b.exactList() {
		if len(a.parts) == len(b.parts) {
			return listOf(joinEach(a.parts, b.parts, why)...)
		}
		if all := slices.Concat(a.parts, b.parts); len(all) <= longestList && !all[0].class.Scalar() && all[0].class != ir.Error {
			return listOf(alignLists(a.parts, b.parts)...)
		}
	}
	samples := slices.Concat(a.parts, b.parts)
	samples = slices.CompactFunc(samples, same)
	if len(samples) > mostOptions {
		samples = []*value{opaque(samples[0].class, mix(a.id, b.id), lost|(a.taint|b.taint)&flows)}
	}
	return &value{kind: list, parts: samples, lo: min(a.lo, b.lo), hi: max(a.hi, b.hi, min(a.lo, b.lo)+1)}
}

// alignLists keeps a list of options readable when a path has appended to it: what follows the shared start may be absent.
func alignLists(a, b []*value) []*value {
	var parts []*value
	for len(a) > 0 && len(b) > 0 && same(a[0], b[0]) {
		parts, a, b = append(parts, a[0]), a[1:], b[1:]
	}
	for _, part := range slices.Concat(a, b) {
		parts = append(parts, join(part, missing, reason{}))
	}
	return parts
}

func joinRecords(a, b *value, why reason) *value {
	slots := slices.Clone(a.slots())
	for _, s := range b.slots() {
		if !slices.ContainsFunc(slots, func(have slot) bool { return have.name == s.name }) {
			slots = append(slots, s)
		}
	}
	fields := make([]*value, len(slots))
	for i, s := range slots {
		fields[i] = join(project(a, s), project(b, s), why)
	}
	base := a.base()
	if !same(base, b.base()) {
		base = joinOptions(base, b.base())
		base.id = mix(a.base().id, b.base().id)
	}
	return makeRecord(base, slots, fields)
}
