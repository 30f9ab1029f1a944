package render

import (
	"bytes"
	"embed"
	"html/template"
	"slices"

	"github.com/retrylint/retrylint/internal/escape"
	"github.com/retrylint/retrylint/internal/retrymap"
)

//go:embed page.html page.css page.js
var pageFiles embed.FS

type pageRow struct {
	retrymap.Row
	Steps []step
	// The ranks let the page sort without knowing about unknown and unbounded.
	RequestsRank, TimeRank, RepeatRank int
}

func writeHTML(out *bytes.Buffer, m retrymap.Map, _ int) error {
	page, err := template.New("page.html").Funcs(template.FuncMap{"text": escape.Text}).ParseFS(pageFiles, "*")
	if err != nil {
		return err
	}
	requests := ranks(m.Rows, func(a, b retrymap.Row) int { return a.Requests.Compare(b.Requests) })
	times := ranks(m.Rows, func(a, b retrymap.Row) int { return a.Time.Compare(b.Time) })
	repeats := ranks(m.Rows, func(a, b retrymap.Row) int { return a.Repeat.Safety.Compare(b.Repeat.Safety) })
	var rows []pageRow
	for i, row := range m.Rows {
		rows = append(rows, pageRow{row, steps(row.Stack), requests[i], times[i], repeats[i]})
	}
	return page.Execute(out, map[string]any{"Rows": rows, "Notes": notes(m)})
}

// ranks returns, for each row, the number of rows that are less than it.
func ranks(rows []retrymap.Row, compare func(a, b retrymap.Row) int) []int {
	sorted := slices.SortedFunc(slices.Values(rows), compare)
	result := make([]int, len(rows))
	for i, row := range rows {
		result[i], _ = slices.BinarySearchFunc(sorted, row, compare)
	}
	return result
}
