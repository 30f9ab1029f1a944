package settings

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/retrylint/retrylint/internal/spell"
)

// maxValues counts an alias each time that it is used, so that a small file cannot expand without end.
const maxValues = 10_000

// shapeChecker compares YAML with the type that it will fill.
// The library's own errors name Go types and suggest nothing.
type shapeChecker struct {
	values int
}

func checkShape(root *yaml.Node) error {
	return new(shapeChecker).check("settings", root, reflect.TypeFor[Settings]())
}

func (c *shapeChecker) check(key string, node *yaml.Node, typ reflect.Type) error {
	if c.values++; c.values > maxValues {
		return &lineError{node.Line, fmt.Errorf("the settings hold more than the limit of %d values", maxValues)}
	}
	mismatch := func(what string) error { return &lineError{node.Line, fmt.Errorf("%s: want %s", key, what)} }
	switch kind := typ.Kind(); {
	case node.Kind == yaml.AliasNode:
		return c.check(key, node.Alias, typ)
	case isNull(node):
		return nil
	case kind == reflect.Struct || kind == reflect.Map:
		if node.Kind != yaml.MappingNode {
			return mismatch("lines of the form key: value")
		}
		return c.checkPairs(node, typ)
	case kind == reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			return mismatch("a list, as in [a, b]")
		}
		return c.checkItems(key, node, typ.Elem())
	// The library would cut 2.5 down to 2.
	case node.Kind != yaml.ScalarNode, kind == reflect.Int && node.ShortTag() != "!!int", node.Decode(reflect.New(typ).Interface()) != nil:
		return mismatch(scalarNames[kind])
	}
	return nil
}

var scalarNames = map[reflect.Kind]string{
	reflect.Bool:   "true or false",
	reflect.Int:    "a whole number",
	reflect.Int64:  "a duration with a unit, such as 2s",
	reflect.String: "a single name",
}

func (c *shapeChecker) checkItems(key string, list *yaml.Node, typ reflect.Type) error {
	for _, item := range list.Content {
		if isNull(item) {
			return &lineError{item.Line, errors.New(key + ": an empty list item")}
		}
		if err := c.check(key, item, typ); err != nil {
			return err
		}
	}
	return nil
}

func (c *shapeChecker) checkPairs(mapping *yaml.Node, typ reflect.Type) error {
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, value := pair[0], pair[1]
		valueType, err := typeUnder(key, typ)
		if err != nil {
			return &lineError{key.Line, err}
		}
		if err := c.check(key.Value, value, valueType); err != nil {
			return err
		}
	}
	return nil
}

// typeUnder returns the type of the value that a key of a struct or map takes.
func typeUnder(key *yaml.Node, typ reflect.Type) (reflect.Type, error) {
	if key.ShortTag() == "!!merge" {
		return typ, nil
	}
	if typ.Kind() == reflect.Map {
		return typ.Elem(), nil
	}
	fields := keysOf(typ)
	if field, ok := fields[key.Value]; ok {
		return field, nil
	}
	return nil, spell.Unknown("key", key.Value, slices.Sorted(maps.Keys(fields)))
}

// keysOf returns a struct's YAML keys with their types.
func keysOf(typ reflect.Type) map[string]reflect.Type {
	keys := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(typ) {
		if !field.Anonymous {
			keys[field.Tag.Get("yaml")] = field.Type
		}
	}
	return keys
}

func isNull(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null"
}
