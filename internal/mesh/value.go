package mesh

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/retrylint/retrylint/internal/retrymap"
)

// value is a YAML node that may be absent. Reading it as the wrong type gives the zero value and
// records an error with its line.
type value struct {
	*source
	node *yaml.Node
	// key is the nearest key above it, for messages.
	key string
}

var absentNode = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}

func (v value) at(node *yaml.Node, key string) value {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return value{v.source, node, key}
}

func (v value) position() retrymap.Position {
	return retrymap.Position{File: v.file, Line: v.linesAbove + v.node.Line}
}

func (v value) failf(format string, args ...any) {
	if v.reader.err == nil {
		v.reader.err = fmt.Errorf("%s: %s", v.position(), fmt.Sprintf(format, args...))
	}
}

func (v value) present() bool { return v.node.Tag != "!!null" }
func (v value) isList() bool  { return v.node.Kind == yaml.SequenceNode }

// children returns the items of a list or the values of a mapping, merged ones last.
func (v value) children() []value {
	var own, merged []value
	if v.isList() {
		for _, item := range v.node.Content {
			own = append(own, v.at(item, v.key))
		}
		return own
	}
	for pair := range slices.Chunk(v.node.Content, 2) {
		switch child := v.at(pair[1], v.at(pair[0], "").node.Value); {
		case pair[0].Tag != "!!merge":
			own = append(own, child)
		case child.isList():
			for _, mapping := range child.children() {
				merged = append(merged, mapping.children()...)
			}
		default:
			merged = append(merged, child.children()...)
		}
	}
	return append(own, merged...)
}

// get returns a field, also under its snake_case name as protobuf allows. It is absent if v is no mapping.
func (v value) get(name string) value {
	if v.node.Kind == yaml.MappingNode {
		for _, child := range v.children() {
			if child.hasKey(name) {
				return child
			}
		}
	}
	return v.at(absentNode, name)
}

func (v value) hasKey(name string) bool {
	return strings.EqualFold(strings.ReplaceAll(v.key, "_", ""), name)
}

// field is get for a place where a mapping is expected, so that a slip in the file is not read as a default.
func (v value) field(name string) value {
	if v.node.Kind != yaml.MappingNode {
		v.wantAbsent("a mapping")
		return v.get(name)
	}
	seen := false
	for pair := range slices.Chunk(v.node.Content, 2) {
		if key := v.at(pair[0], pair[0].Value); key.hasKey(name) {
			if seen {
				key.failf("%s is given twice", key.key)
			}
			seen = true
		}
	}
	return v.get(name)
}

func (v value) wantAbsent(expected string) {
	if v.present() {
		v.failf("%s must be %s", v.key, expected)
	}
}

// hasKeysBut reports whether a mapping sets anything but the named fields.
func (v value) hasKeysBut(names ...string) bool {
	return slices.ContainsFunc(v.children(), func(child value) bool { return !slices.ContainsFunc(names, child.hasKey) })
}

func (v value) isKind(group, kind string) bool {
	if v.get("kind").node.Value != kind {
		return false
	}
	written, _, _ := strings.Cut(v.get("apiVersion").node.Value, "/")
	return written == group
}

func (v value) list() []value {
	if !v.isList() {
		v.wantAbsent("a list")
		return nil
	}
	return v.children()
}

func (v value) text() string {
	if v.node.Kind != yaml.ScalarNode || !v.present() {
		v.wantAbsent("a single value")
		return ""
	}
	if strings.Contains(v.node.Value, "{{") {
		v.failf("%s", helmAdvice)
	}
	return v.node.Value
}

func (v value) texts() []string {
	var texts []string
	for _, item := range v.list() {
		texts = append(texts, item.text())
	}
	return texts
}

// number reads a whole number that is not negative, quoted or not.
func (v value) number(whenAbsent int64) int64 {
	if !v.present() {
		return whenAbsent
	}
	n, err := strconv.ParseFloat(v.text(), 64)
	if err != nil || n != math.Trunc(n) || n < 0 || n > math.MaxUint32 {
		v.failf("%s must be a whole number from 0 to %d, not %q", v.key, uint32(math.MaxUint32), v.text())
		return whenAbsent
	}
	return int64(n)
}

// duration reads "1.5s" or protobuf's {seconds: 1, nanos: 500000000}.
func (v value) duration(whenAbsent time.Duration) time.Duration {
	if !v.present() {
		return whenAbsent
	}
	if v.node.Kind == yaml.MappingNode && !v.hasKeysBut("seconds", "nanos") {
		return time.Duration(v.field("seconds").number(0))*time.Second + time.Duration(v.field("nanos").number(0))
	}
	d, err := time.ParseDuration(v.text())
	if err != nil || d < 0 {
		v.failf("%s must be a duration such as 2s, not %q", v.key, v.text())
		return whenAbsent
	}
	return d
}

// timeout reads a duration for which absent and 0 mean none.
func (v value) timeout() retrymap.Duration { return retrymap.Timeout(v.duration(0)) }

// isBool reports whether v is set to want, in any of the spellings of YAML 1.1.
func (v value) isBool(want bool) bool {
	var got bool
	if v.text() == "" {
		return false
	}
	if unquoted := (yaml.Node{Kind: yaml.ScalarNode, Value: v.text()}); unquoted.Decode(&got) != nil {
		v.failf("%s must be true or false, not %q", v.key, v.text())
	}
	return got == want
}
