package mesh

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"

	"go.yaml.in/yaml/v3"
)

const helmAdvice = "this is an unrendered Helm template; render it with `helm template` and pass the output"

// templateAction finds {{ .Values.x }} and its like, but not an alert's {{ $labels.x }}.
var templateAction = regexp.MustCompile(`\{\{(-\s|\s*(\$?\.[A-Z]|/\*|(if|range|with|include|template|define|toYaml|tpl)\b))`)

// source is the YAML or JSON text of a file, or of a ConfigMap entry in one.
type source struct {
	reader     *reader
	file       string
	linesAbove int
	depthAbove int
	valuesLeft *int
}

// documents yields each document that lies within the limits, until the first error.
func (s *source) documents(data []byte) iter.Seq[value] {
	return func(yield func(value) bool) {
		for decoder := yaml.NewDecoder(bytes.NewReader(data)); s.reader.err == nil; {
			var document yaml.Node
			if err := decoder.Decode(&document); err != nil {
				s.reader.err = s.syntaxError(data, err)
				return
			}
			root := value{source: s}.at(document.Content[0], "the document")
			if root.checkLimits(s.depthAbove); s.reader.err != nil || !yield(root) {
				return
			}
		}
	}
}

func (s *source) syntaxError(data []byte, err error) error {
	action := templateAction.FindIndex(data)
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case action != nil:
		return fmt.Errorf("%s:%d: %s", s.file, s.linesAbove+1+bytes.Count(data[:action[0]], []byte("\n")), helmAdvice)
	case s.linesAbove > 0:
		return fmt.Errorf("%s:%d: in this ConfigMap entry: %w", s.file, s.linesAbove, err)
	}
	return fmt.Errorf("%s: not valid YAML or JSON: %w", s.file, err)
}

// checkLimits walks v with its aliases expanded, as everything after it does.
func (v value) checkLimits(depth int) {
	*v.valuesLeft -= 1 + len(v.node.Value)/bytesPerValue
	switch {
	case *v.valuesLeft < 0:
		v.failf("more than the limit of %d values, with aliases and inherited settings expanded", maxValues)
	case depth > maxDepth:
		v.failf("nested deeper than the limit of %d levels", maxDepth)
	case v.node.Kind == yaml.MappingNode && len(v.node.Content) > 0 && v.node.Content[0].Kind == yaml.MappingNode:
		// To YAML, {{ .Values.x }} is a mapping whose key is a mapping.
		v.failf("%s", helmAdvice)
	}
	for _, child := range v.node.Content {
		if v.reader.err != nil {
			return
		}
		v.at(child, v.key).checkLimits(depth + 1)
	}
}

// reusable counts v once more, as an alias would, and reports whether that is within the limits.
func (v value) reusable() bool {
	v.checkLimits(0)
	return v.reader.err == nil
}

// embedded returns the source for the text that the string v holds.
func (v value) embedded() *source {
	inner := *v.source
	inner.linesAbove += v.node.Line
	// Text within text is parsed again at each level, so a level costs much of the limit.
	inner.depthAbove += maxDepth / 4
	return &inner
}
