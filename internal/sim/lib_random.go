package sim

import (
	"cmp"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
)

// drawRandom models math/rand and crypto/rand.
func drawRandom(m *machine, c *call) *value {
	base, t := ir.Base(c.name), random
	made := &source{at: m.here()}
	if base == "Read" {
		m.fill(c.arg(-1), m.generate(ir.Slice).tainted(random))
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

func init() {
	newID := func(m *machine, c *call) *value { return succeeds(c, m.generate(c.Results[0])) }
	define("github.com/google/uuid", "New NewString NewRandom NewUUID NewV6 NewV7", newID)
	for _, uuid := range []string{"github.com/gofrs/uuid", "github.com/gofrs/uuid/v5", "github.com/satori/go%2euuid"} {
		define(uuid, "NewV1 NewV4 NewV6 NewV7", newID)
	}
	define("io", "ReadFull", func(m *machine, c *call) *value {
		if !c.args[0].has(random) {
			return m.guess(c, nil)
		}
		return drawRandom(m, c.to("crypto/rand.Read", c.args))
	})
	define("uuid", "New NewV4 NewV7", newID)
	define("github.com/rs/xid", "New", newID)
	define("github.com/segmentio/ksuid", "New", newID)
	define("github.com/oklog/ulid/v2", "Make New MustNew", newID)
	define("github.com/hashicorp/go-uuid", "GenerateUUID", newID)
}
