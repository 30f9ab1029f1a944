package sim

import (
	"cmp"
	"fmt"
	"go/token"
	"math"
	"net/textproto"
	"regexp"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// drawRandom models math/rand and crypto/rand.
func drawRandom(m *machine, c *call) *value {
	base, t := ir.Base(c.name), random
	made := &source{at: m.here()}
	if base == "Read" {
		m.fill(c.arg(-1), m.generate(ir.Slice))
	}
	return m.resultsBy(c, func(_ int, class ir.Class) *value {
		if class == ir.Error {
			return nilError
		}
		v := m.fresh(class, t)
		v.made, v.filled = made, true
		limit := c.arg(-1)
		switch {
		case !class.Numeric():
		case strings.HasPrefix(base, "Float"):
			v.lo, v.hi = 0, 1-1e-12
		case strings.HasSuffix(strings.ToUpper(base), "N") && limit.kind == number:
			v.lo, v.hi, v.cause, v.hint = 0, max(limit.hi-1, 0), limit.cause, limit.hint
			v.taint, v.made = limit.taint&^bare|random, cmp.Or(limit.made, made)
			if limit.has(overflows) {
				v.lo = min(0, limit.lo)
			}
			return normal(v)
		case base != "NormFloat64":
			v.lo = 0
		}
		return v
	})
}

// generate returns a new identifier.
func (m *machine) generate(class ir.Class) *value {
	v := m.fresh(class, generated)
	v.filled, v.made = true, &source{at: m.here()}
	return v
}

// fill records that a buffer, and the array that it is a slice of, now hold something else.
func (m *machine) fill(buffer, content *value) {
	buffer = buffer.only()
	if array, ok := buffer.extra.(*cell); ok {
		m.write(array, m.convert(content, ir.Struct))
	}
	m.refine(buffer, content)
}

func monotonic(f func(float64) float64) native {
	return func(m *machine, c *call) *value {
		x := c.args[0]
		if x.kind != number {
			return m.guess(c, nil)
		}
		v := combined(ir.Float, hashText(c.name), x, x)
		v.lo, v.hi = f(x.lo), f(x.hi)
		return normal(v)
	}
}

func mathPow(m *machine, c *call) *value {
	base, exponent := c.arg(-2), c.arg(-1)
	if len(c.args) == 1 {
		base = constant(ir.Float, 2)
	}
	if base.kind != number || exponent.kind != number {
		return m.guess(c, nil)
	}
	v := combined(ir.Float, hashText(c.name), base, exponent)
	if v.lo = 0; base.lo >= 0 {
		v.corners(base, exponent, math.Pow)
	}
	if exponent.has(counter) && exponent.lo != exponent.hi && base.lo > 1 {
		v.taint |= grows | power
	}
	return normal(v)
}

var formatVerb = regexp.MustCompile(`%[-+# 0-9.*\[\]]*[a-zA-Z%]`)

// sprintf keeps the constant parts of a formatted string.
func sprintf(m *machine, c *call) *value {
	args, _ := variadic(c)
	id, t, made := m.identity(c.name, c.args)
	next := 0
	formatted := formatVerb.ReplaceAllStringFunc(c.arg(-2).text, func(verb string) string {
		if verb == "%%" {
			return "%"
		}
		if next++; next > len(args) || strings.ContainsAny(verb, "[*") {
			return model.Hole
		}
		switch arg := args[next-1].unboxed(); {
		case (arg.kind == text || arg.kind == unknown) && arg.text != "" && (verb == "%s" || verb == "%v"):
			return arg.text
		case arg.kind == number && arg.lo == arg.hi && verb == "%d":
			return fmt.Sprint(int64(arg.lo))
		}
		return model.Hole
	})
	v := pattern(cmp.Or(formatted, model.Hole), id, t)
	if v.made, v.parts = made, args; c.Results[0] != ir.String {
		v.kind, v.class = unknown, c.Results[0]
	}
	return v
}

// textTest models a function that asks a question of a string.
func textTest(test func(s, part string) bool) native {
	return func(m *machine, c *call) *value {
		s, part := c.args[0], c.args[1]
		if s.has(response) {
			m.probe.classified()
		}
		if wanted, ok := part.exactText(); ok {
			if message, ok := s.extra.(networkMessage); ok {
				return boolean(strings.Contains(string(message), wanted))
			}
			if known, ok := s.exactText(); ok {
				return boolean(test(known, wanted))
			}
		}
		return m.derive(ir.Bool, c.name, c.args)
	}
}

// textMap models a function that changes a string without changing what it means.
func textMap(change func(string) string) native {
	return func(m *machine, c *call) *value {
		s := c.args[0]
		v := pattern(change(s.text), mix(s.id, hashText(c.name)), s.taint)
		if v.made, v.filled = s.made, s.filled; s.kind != text {
			return m.derive(ir.String, c.name, c.args)
		}
		if message, ok := s.extra.(networkMessage); ok {
			v.extra = message
		}
		return v
	}
}

func contains(m *machine, c *call) *value {
	items := c.args[0].only()
	if !items.exactList() {
		return m.derive(ir.Bool, c.name, c.args)
	}
	found := no
	for _, item := range items.parts {
		var is *value
		if c.name == "slices.Contains" {
			is = m.compare(token.EQL, c.args[1], item)
		} else if is = m.apply(c.args[1], model.Called, []ir.Class{ir.Bool}, item); is == nil {
			return nil
		}
		if is.is(1) {
			return yes
		}
		if !is.is(0) {
			found = opaque(ir.Bool, mix(found.id, is.id), (found.taint|is.taint|is.cause)&flows)
		}
	}
	return found
}

func prompt(m *machine, c *call) *value {
	if m.probe != nil {
		m.probe.prompted = true
	}
	for _, arg := range c.args {
		m.forget(arg, input)
	}
	return m.results(c, m.tick(), input|outside)
}

func init() {
	define("math", "Pow Exp2", mathPow)
	define("math", "Min", (*machine).least)
	define("math", "Max", func(_ *machine, c *call) *value { return extreme(math.Max, c.args) })
	for name, f := range map[string]func(float64) float64{
		"Floor": math.Floor, "Ceil": math.Ceil, "Round": math.Round, "Trunc": math.Trunc, "Log2": math.Log2, "Log": math.Log, "Sqrt": math.Sqrt,
	} {
		define("math", name, monotonic(f))
	}
	define("fmt", "Sprintf Appendf", sprintf)
	define("fmt", "Scan Scanln Scanf", prompt)
	define("golang.org/x/term", "ReadPassword", prompt)
	define("strings", "Contains", textTest(strings.Contains))
	define("strings", "HasPrefix", textTest(strings.HasPrefix))
	define("strings", "HasSuffix", textTest(strings.HasSuffix))
	define("strings", "EqualFold", textTest(strings.EqualFold))
	define("strings", "ToUpper", textMap(strings.ToUpper))
	define("strings", "ToLower", textMap(strings.ToLower))
	define("strings", "TrimSpace", textMap(strings.TrimSpace))
	define("net/http", "CanonicalHeaderKey", textMap(textproto.CanonicalMIMEHeaderKey))
	define("regexp.Regexp", "MatchString", func(m *machine, c *call) *value {
		message, isMessage := c.args[1].extra.(networkMessage)
		if parts := c.args[0].only().parts; isMessage && len(parts) == 1 && parts[0].settled() {
			if matched, err := regexp.MatchString(parts[0].text, string(message)); err == nil {
				return boolean(matched)
			}
		}
		return m.guess(c, nil)
	})
	define("slices", "Contains ContainsFunc", contains)
	define("slices", "Clone Clip", returnsArg(0))
	define("slices", "Concat", func(m *machine, c *call) *value {
		lists, all := variadic(c)
		if !all {
			return m.guess(c, nil)
		}
		joined := listOf()
		for _, part := range lists {
			joined = m.appended(joined, part)
		}
		return joined
	})
	define("cmp", "Or", func(m *machine, c *call) *value {
		args, _ := variadic(c)
		var first *value
		for _, arg := range slices.DeleteFunc(slices.Clone(args), (*value).isZero) {
			if first = join(first, arg, reason{id: arg.id}); arg.settled() {
				break
			}
		}
		return cmp.Or(first, m.guess(c, nil))
	})
	newID := func(m *machine, c *call) *value { return succeeds(c, m.generate(c.Results[0])) }
	define("github.com/google/uuid", "New NewString NewRandom NewUUID NewV6 NewV7", newID)
	for _, uuid := range []string{"github.com/gofrs/uuid", "github.com/gofrs/uuid/v5", "github.com/satori/go%2euuid"} {
		define(uuid, "NewV1 NewV4 NewV6 NewV7", newID)
	}
	define("uuid", "New NewV4 NewV7", newID)
	define("github.com/rs/xid", "New", newID)
	define("github.com/segmentio/ksuid", "New", newID)
	define("github.com/oklog/ulid/v2", "Make New MustNew", newID)
	define("github.com/hashicorp/go-uuid", "GenerateUUID", newID)
}
