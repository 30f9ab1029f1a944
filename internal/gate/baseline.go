package gate

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/retrylint/retrylint/internal/files"
)

const (
	baselineVersion = 1
	// versionKey also marks a file as one that may be overwritten.
	versionKey      = "retrylint-baseline"
	maxBaselineSize = 16 << 20
	// maxBaselineDepth is the file, its list and an entry.
	maxBaselineDepth = 3
)

type baselineFile struct {
	Version  int     `json:"retrylint-baseline"`
	Findings []Entry `json:"findings"`
}

// ReadBaseline reads the entries of a baseline file.
func ReadBaseline(name string) ([]Entry, error) {
	data, err := files.ReadAtMost(name, maxBaselineSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; create it with -write-baseline", err)
	}
	if err != nil {
		return nil, err
	}
	entries, err := decodeBaseline(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return entries, nil
}

func decodeBaseline(data []byte) ([]Entry, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	var file baselineFile
	err := json.Unmarshal(data, &file)
	switch syntaxErr := checkSyntax(data); {
	// A later version may have another shape, so its number counts before any other fault.
	case file.Version > baselineVersion:
		return nil, fmt.Errorf("a baseline of version %d, but this retrylint reads version %d; upgrade it, or write the baseline again", file.Version, baselineVersion)
	case syntaxErr != nil:
		return nil, syntaxErr
	case file.Version != baselineVersion:
		return nil, fmt.Errorf("not a baseline: want %q: %d", versionKey, baselineVersion)
	case err != nil:
		return nil, err
	}
	for i, entry := range file.Findings {
		if entry.Path == "" || entry.Rule == "" || entry.Code == "" {
			return nil, fmt.Errorf("finding %d lacks its path, rule or code", i+1)
		}
	}
	return file.Findings, nil
}

// checkSyntax names the line at which the data stops being JSON of a baseline's depth.
func checkSyntax(data []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewReader(data))
	for {
		_, err := decoder.ReadToken()
		offset := decoder.InputOffset()
		switch syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err); {
		case isSyntax:
			offset, err = syntax.ByteOffset, syntax.Err
		case errors.Is(err, io.EOF):
			return nil
		case decoder.StackDepth() > maxBaselineDepth:
			err = fmt.Errorf("nested deeper than the limit of %d levels", maxBaselineDepth)
		}
		if err != nil {
			line := bytes.Count(data[:offset], []byte("\n")) + 1
			return fmt.Errorf("line %d: %w; a baseline is UTF-8 JSON, as -write-baseline writes it", line, err)
		}
	}
}

// CheckOverwrite returns an error if writing a baseline would destroy some other file, or its folder is missing.
// A baseline that is damaged, say by a merge conflict, may be replaced.
func CheckOverwrite(name string) error {
	if !files.Exists(name) {
		_, err := os.Stat(filepath.Dir(name))
		return err
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", name)
	}
	data, err := files.ReadAtMost(name, maxBaselineSize)
	if err == nil && len(bytes.TrimSpace(data)) > 0 && !bytes.Contains(data, []byte(`"`+versionKey+`"`)) {
		return fmt.Errorf("%s exists and is not a baseline; remove it, or choose another name", name)
	}
	return err
}

// WriteBaseline replaces the file in one step, so that no reader and no crash sees half of it.
func WriteBaseline(name string, entries []Entry) error {
	data, err := encodeBaseline(entries)
	if err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	temp, err := os.CreateTemp(filepath.Dir(name), ".retrylint-*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(0o644), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), name)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return nil
}

// encodeBaseline gives each finding a line of its own, so that a diff shows whole findings.
func encodeBaseline(entries []Entry) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	fmt.Fprintf(&out, "{\n  %q: %d,\n  \"findings\": [", versionKey, baselineVersion)
	for i, entry := range slices.SortedFunc(slices.Values(entries), compareEntries) {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString("\n    ")
		if err := encoder.Encode(entry); err != nil {
			return nil, err
		}
		out.Truncate(out.Len() - len("\n"))
	}
	out.WriteString("\n  ]\n}\n")
	if out.Len() > maxBaselineSize {
		return nil, fmt.Errorf("the baseline would be larger than the limit of %d MiB", maxBaselineSize>>20)
	}
	return out.Bytes(), nil
}
