package docs_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/docs"
	"github.com/retrylint/retrylint/internal/finding"
)

func TestEveryRuleHasAPageAndAnIndexRow(t *testing.T) {
	index, err := os.ReadFile("rules.md")
	require.NoError(t, err)
	for _, name := range finding.Rules {
		page, ok := docs.Rule(name)
		require.True(t, ok, name)
		assert.True(t, strings.HasPrefix(page.Markdown, "# "+name+"\n"), name)
		assert.Regexp(t, "^Reports [^\n`]+\\.$", page.Summary)
		assert.Regexp(t, `(?s)\n## Why\n.*\n## Wrong\n.*\n## Right\n.*\n## Stays silent on\n`, page.Markdown)
		assert.Contains(t, string(index), "| ["+name+"](rules/"+name+".md) | "+page.Summary+" |")
	}
	files, err := os.ReadDir("rules")
	require.NoError(t, err)
	assert.Len(t, files, len(finding.Rules))
}

func TestUnknownRuleHasNoPage(t *testing.T) {
	for _, name := range []string{"", "retry", "../rules", "RetryCap"} {
		_, ok := docs.Rule(name)
		assert.False(t, ok, name)
	}
}
