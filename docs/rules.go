// Package docs embeds the manual's rule pages, so that every output explains a rule with the same text.
package docs

import (
	"embed"
	"strings"
)

//go:embed rules/*.md
var pages embed.FS

// Page is the manual of one rule.
type Page struct {
	// Summary is one sentence of plain text: the paragraph under the title.
	Summary string
	// Markdown is the whole page, title included.
	Markdown string
}

// Rule returns the page of the named rule, if there is such a rule.
func Rule(name string) (Page, bool) {
	data, err := pages.ReadFile("rules/" + name + ".md")
	if err != nil {
		return Page{}, false
	}
	// Git on Windows may check the pages out with CRLF.
	markdown := strings.ReplaceAll(string(data), "\r\n", "\n")
	_, body, _ := strings.Cut(markdown, "\n\n")
	summary, _, _ := strings.Cut(body, "\n\n")
	return Page{Summary: summary, Markdown: markdown}, true
}
