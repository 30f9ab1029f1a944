package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/retrylint/retrylint/internal/files"
)

// FileNames are the names under which a settings file is found.
var FileNames = []string{".retrylint.yml", ".retrylint.yaml"}

const maxFileSize = 1 << 20

// Load reads and validates a settings file. An error starts with the file and, where there is one, the line.
func Load(name string) (Settings, error) {
	data, err := files.ReadAtMost(name, maxFileSize)
	if err != nil {
		return Settings{}, err
	}
	s, err := parse(data)
	if at, ok := errors.AsType[*lineError](err); ok {
		return Settings{}, fmt.Errorf("%s:%d: %w", name, at.line, at.cause)
	}
	if err != nil {
		return Settings{}, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

type lineError struct {
	line  int
	cause error
}

func (e *lineError) Error() string {
	return fmt.Sprintf("line %d: %v", e.line, e.cause)
}

func parse(data []byte) (Settings, error) {
	root, err := soleDocument(data)
	if err != nil || root == nil {
		return Settings{}, err
	}
	if err := checkShape(root); err != nil {
		return Settings{}, err
	}
	var s Settings
	if err := root.Decode(&s); err != nil {
		return Settings{}, withLine(err)
	}
	if bad, ok := errors.AsType[*valueError](s.Validate()); ok {
		return Settings{}, &lineError{lineOf(root, bad.path), fmt.Errorf("%s: %w", lastKey(bad.path), bad.cause)}
	}
	return s, nil
}

// soleDocument returns the one YAML document that is not empty, or nil.
func soleDocument(data []byte) (*yaml.Node, error) {
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, withLine(err)
		case isNull(doc.Content[0]):
		case root != nil:
			return nil, &lineError{doc.Line, errors.New("a second YAML document; put all settings in one")}
		default:
			root = doc.Content[0]
		}
	}
}

var yamlLine = regexp.MustCompile(`(?s)^yaml: (?:unmarshal errors:\s+)?line (\d+): ([^\n]*)`)

// withLine recovers the line that the YAML library gives only in its message.
func withLine(err error) error {
	match := yamlLine.FindStringSubmatch(err.Error())
	if match == nil {
		return err
	}
	line, _ := strconv.Atoi(match[1]) // the pattern admits digits only
	return &lineError{line, errors.New(match[2])}
}

// lineOf returns the line of the value at path, or of the nearest enclosing one that is written out.
func lineOf(node *yaml.Node, path []string) int {
	for _, step := range path {
		if index, err := strconv.Atoi(step); err == nil && node.Kind == yaml.SequenceNode && index < len(node.Content) {
			node = node.Content[index]
			continue
		}
		for pair := range slices.Chunk(node.Content, 2) {
			if node.Kind == yaml.MappingNode && pair[0].Value == step {
				node = pair[1]
				break
			}
		}
	}
	return node.Line
}

// lastKey returns the innermost step of a path that is no list index.
func lastKey(path []string) string {
	if _, err := strconv.Atoi(path[len(path)-1]); err == nil {
		return path[len(path)-2]
	}
	return path[len(path)-1]
}
