package contract

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var valid = map[string]Contract{
	"sends=2 deadline=12s key":    {Sends: 2, Deadline: 12 * time.Second, Key: true},
	" key\tdeadline=1m30s\r":      {Deadline: 90 * time.Second, Key: true},
	"sends=1 // see the incident": {Sends: 1},
}

var malformed = map[string]string{
	"":                           "promises nothing",
	"sends":                      "whole number",
	"sends=0":                    "whole number",
	"sends = 2":                  "whole number",
	"sends=2,key":                "whole number",
	"sends=99999999999999999999": "whole number",
	"sends=2 sends=3":            "sends is given twice",
	"deadline=12":                "with its unit",
	"deadline=-1s":               "positive",
	"key=false":                  "takes no value",
	"Deadline=1s":                `the nearest is "deadline"`,
}

func TestParse(t *testing.T) {
	for text, want := range valid {
		got, err := Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for text, want := range malformed {
		_, err := Parse(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestText(t *testing.T) {
	for comment, want := range map[string]bool{
		"//retrylint:contract": true, "//retrylint:contract\tkey": true, "//retrylint:contracts key": false, "// retrylint:contract key": false,
	} {
		_, ok := Text(comment)
		assert.Equal(t, want, ok, comment)
	}
}

// FuzzParse checks that a text is refused, or promises something that reads the same when it is printed.
func FuzzParse(f *testing.F) {
	for _, text := range slices.AppendSeq(slices.Collect(maps.Keys(valid)), maps.Keys(malformed)) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse(text)
		if err != nil {
			require.Zero(t, c)
			return
		}
		require.NotZero(t, c)
		again, err := Parse(strings.Join(slices.Collect(maps.Values(c.Parts())), " "))
		require.NoError(t, err)
		require.Equal(t, c, again)
	})
}
