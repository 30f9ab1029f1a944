package retrymap

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"
)

// Bound is an upper bound that is a number, unknown or unbounded. The zero value is unknown.
// A result too large for an int64 is unbounded.
type Bound[T int64 | time.Duration] struct {
	class class
	value T
}

// Count bounds a number of attempts or requests.
type Count = Bound[int64]

// Duration bounds a time.
type Duration = Bound[time.Duration]

// class orders bounds: an unknown one may exceed any number, an unbounded one does.
type class int8

const (
	number class = iota - 1
	unknown
	unbounded
)

var (
	// Endless is the count of a retry that has no cap.
	Endless = Count{class: unbounded}
	// Forever is a time with no limit.
	Forever = Duration{class: unbounded}
)

// Times returns the count n. A negative one is 0.
func Times(n int64) Count { return Count{number, max(n, 0)} }

// Lasting returns the duration d. A negative one is 0.
func Lasting(d time.Duration) Duration { return Duration{number, max(d, 0)} }

// Timeout returns the limit that a timeout setting gives, where 0 or less means none.
func Timeout(d time.Duration) Duration {
	if d <= 0 {
		return Forever
	}
	return Lasting(d)
}

// Value returns the number, if b is one.
func (b Bound[T]) Value() (T, bool) { return b.value, b.class == number }

// Compare orders numbers first, then unknown, then unbounded.
func (b Bound[T]) Compare(other Bound[T]) int {
	return cmp.Or(cmp.Compare(b.class, other.class), cmp.Compare(b.value, other.value))
}

// Min returns the tighter bound.
func (b Bound[T]) Min(other Bound[T]) Bound[T] {
	if b.Compare(other) <= 0 {
		return b
	}
	return other
}

// Max returns the looser bound.
func (b Bound[T]) Max(other Bound[T]) Bound[T] {
	if b.Compare(other) >= 0 {
		return b
	}
	return other
}

// Add returns the sum.
func (b Bound[T]) Add(other Bound[T]) Bound[T] {
	switch {
	case b.class != number || other.class != number:
		return b.Max(other)
	case b.value > math.MaxInt64-other.value:
		return Bound[T]{class: unbounded}
	}
	return Bound[T]{number, b.value + other.value}
}

// Mul returns b repeated n times.
func (b Bound[T]) Mul(n Count) Bound[T] {
	zero := Bound[T]{class: number}
	switch {
	case b == zero || n == Times(0):
		return zero
	case b.class != number || n.class != number:
		return Bound[T]{class: max(b.class, n.class)}
	case b.value > math.MaxInt64/T(n.value):
		return Bound[T]{class: unbounded}
	}
	return Bound[T]{number, b.value * T(n.value)}
}

// String returns "unknown", "unbounded" or the number. A time is rounded up for reading.
func (b Bound[T]) String() string {
	switch b.class {
	case unknown:
		return "unknown"
	case unbounded:
		return "unbounded"
	default:
		if d, ok := any(b.value).(time.Duration); ok {
			return readable(d)
		}
		return fmt.Sprint(b.value)
	}
}

func readable(d time.Duration) string {
	unit := time.Microsecond
	switch {
	case d >= time.Minute:
		unit = time.Second
	case d >= time.Second:
		unit = 10 * time.Millisecond
	}
	// The max holds where rounding up would overflow.
	text := max(d, (d + unit - 1).Truncate(unit)).String()
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(text)
}

// MarshalJSON writes "unknown", "unbounded" or a number, which for a time is in seconds.
func (b Bound[T]) MarshalJSON() ([]byte, error) {
	if b.class != number {
		return json.Marshal(b.String())
	}
	if d, ok := any(b.value).(time.Duration); ok {
		return json.Marshal(d.Seconds())
	}
	return json.Marshal(b.value)
}

// MarshalBinary lets the cache store a bound.
func (b Bound[T]) MarshalBinary() ([]byte, error) {
	return binary.Append(nil, binary.BigEndian, [2]int64{int64(b.class), int64(b.value)})
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (b *Bound[T]) UnmarshalBinary(data []byte) error {
	var fields [2]int64
	_, err := binary.Decode(data, binary.BigEndian, &fields)
	b.class, b.value = class(fields[0]), T(fields[1])
	return err
}

// Backoff returns the total of the waits between attempts, which start at first and are
// multiplied by factor each time, up to ceiling.
func Backoff(attempts int64, first time.Duration, factor float64, ceiling time.Duration) Duration {
	// Past this many waits the rest are bounded in one step, so that a huge count costs nothing.
	const summed = 1000
	total, wait := Lasting(0), float64(first)
	for i := int64(1); i < attempts; i++ {
		if i > summed {
			return total.Add(Lasting(ceiling).Mul(Times(attempts - i)))
		}
		if wait < float64(ceiling) {
			total = total.Add(Lasting(time.Duration(wait)))
		} else {
			total = total.Add(Lasting(ceiling))
		}
		wait *= factor
	}
	return total
}
