package render_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/internal/retrymap"
	"github.com/retrylint/retrylint/internal/retrymap/render"
	"github.com/retrylint/retrylint/internal/settings"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

func at(file string, line int) retrymap.Position { return retrymap.Position{File: file, Line: line} }

func layer(name string, pos retrymap.Position, attempts retrymap.Count, waits time.Duration, on ...string) retrymap.Layer {
	l := retrymap.NewLayer(name, retrymap.TierCode, pos, attempts)
	l.Waits, l.RetriesOn = retrymap.Lasting(waits), on
	return l
}

// shop has a row of each sort: 48 requests, 1, unknown and unbounded.
func shop() retrymap.Map {
	stock := func(route string, line int) retrymap.Operation {
		return retrymap.Operation{
			Entry:     retrymap.Entry{Kind: retrymap.EntryHTTP, Name: route, Pos: at("api/routes.go", line)},
			Call:      retrymap.Call{Kind: retrymap.CallGRPC, Service: "shop.Stock", Method: "Get", Pos: at("api/stock.go", 21)},
			Deadlines: []retrymap.Deadline{{Name: "context.WithTimeout", Pos: at("api/stock.go", 19), Timeout: retrymap.Lasting(time.Hour)}},
			Repeat:    retrymap.Repeat{Safety: retrymap.SafetyUnknown},
		}
	}
	return retrymap.Build([]retrymap.Operation{
		stock("GET /cart", 12), stock("GET /items/{id}", 13),
		{
			Entry: retrymap.Entry{Kind: retrymap.EntryConsumer, Name: "worker.Pay", Pos: at("worker/pay.go", 25)},
			Call:  retrymap.Call{Kind: retrymap.CallHTTP, Method: "POST", URL: "https://pay.internal/payouts", Host: "pay.internal", Pos: at("pay/client.go", 44)},
			Layers: []retrymap.Layer{
				layer("loop", at("worker/pay.go", 27), retrymap.Times(3), 2*time.Second, "any error"),
				layer("go-retryablehttp", at("pay/client.go", 18), retrymap.Times(4), 7*time.Second, "network errors", "429", "5xx"),
			},
			Deadlines: []retrymap.Deadline{{Name: "context.WithTimeout", Pos: at("worker/pay.go", 28), Timeout: retrymap.Lasting(10 * time.Second), Depth: 1}},
			Repeat:    retrymap.Repeat{Safety: retrymap.Unsafe, Why: "a new idempotency key for each attempt"},
		},
		{
			Entry:  retrymap.Entry{Kind: retrymap.EntryMain, Name: "main", Pos: at("main.go", 9)},
			Call:   retrymap.Call{Kind: retrymap.CallSDK, Method: "sqs.ReceiveMessage", Pos: at("queue.go", 31)},
			Layers: []retrymap.Layer{layer("loop", at("queue.go", 30), retrymap.Endless, 0)},
			Repeat: retrymap.Repeat{Safety: retrymap.Safe, Why: "a read"},
		},
		{
			Entry:     retrymap.Entry{Kind: retrymap.EntryExported, Name: "rates.Fetch", Pos: at("rates/rates.go", 14)},
			Call:      retrymap.Call{Kind: retrymap.CallHTTP, Method: "GET", URL: "{base}/rates", Pos: at("rates/rates.go", 17)},
			Layers:    []retrymap.Layer{layer("retry.Do", at("rates/rates.go", 15), retrymap.Count{}, 0)},
			Deadlines: []retrymap.Deadline{{Name: "the caller's context"}},
			Repeat:    retrymap.Repeat{Safety: retrymap.Safe, Why: "GET"},
		},
	}, retrymap.Outside{Declared: []settings.Layer{
		{Name: "payout queue", Attempts: 4, Entries: []string{"worker.Pay"}},
		{Name: "ledger proxy", Attempts: 2, Hosts: []string{"ledger"}},
	}})
}

const hostile = "\"]\x1b[2J\n::error::\u202e</b></script><img src=x onerror=\"document.title='hit'\">`%%{init}$$x$$ #1; ##[error] {{.}}"

// hostileMap has the hostile text in every place that comes from a user's files.
func hostileMap() retrymap.Map {
	pos := at(hostile, 1)
	return retrymap.Build([]retrymap.Operation{{
		Entry:     retrymap.Entry{Kind: retrymap.EntryHTTP, Name: hostile, Pos: pos},
		Call:      retrymap.Call{Kind: retrymap.CallHTTP, URL: hostile, Pos: pos},
		Layers:    []retrymap.Layer{layer(hostile, pos, retrymap.Times(2), 0, hostile)},
		Deadlines: []retrymap.Deadline{{Name: hostile, Pos: pos}},
		Repeat:    retrymap.Repeat{Safety: retrymap.Unsafe, Why: hostile},
	}}, retrymap.Outside{Policies: []retrymap.Policy{{Name: hostile, Pos: pos}}})
}

func write(t *testing.T, name string, m retrymap.Map, top int) string {
	t.Helper()
	format, err := render.Lookup(name)
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, format.Write(&out, m, top))
	return out.String()
}

func TestOutput(t *testing.T) {
	for _, format := range []string{"text", "mermaid", "json"} {
		got, golden := write(t, format, shop(), render.DefaultTop), filepath.Join("testdata", "shop."+format)
		if *update {
			require.NoError(t, os.WriteFile(golden, []byte(got), 0o600))
		}
		want, err := os.ReadFile(golden)
		require.NoError(t, err)
		assert.Equal(t, string(want), got, format)
	}
}

func TestUnknownFormat(t *testing.T) {
	_, err := render.Lookup("sarif")
	assert.EqualError(t, err, `unknown format "sarif"; the map has html, json, mermaid, text`)
}

func TestEmptyMap(t *testing.T) {
	empty := retrymap.Build(nil, retrymap.Outside{})
	assert.JSONEq(t, `{"rows": []}`, write(t, "json", empty, 0))
	for _, format := range []string{"text", "mermaid", "html"} {
		assert.Contains(t, write(t, format, empty, 0), "No entry point reaches a remote call", format)
	}
}

func TestLargeMapIsAbridged(t *testing.T) {
	var operations []retrymap.Operation
	for i := range 2000 {
		operations = append(operations, retrymap.Operation{
			Entry:  retrymap.Entry{Name: fmt.Sprint("entry", i/1000)},
			Call:   retrymap.Call{Kind: retrymap.CallHTTP, Pos: at("calls.go", i%1000)},
			Layers: []retrymap.Layer{layer("loop", at("loops.go", 1), retrymap.Times(int64(1+i%100)), 0)},
		})
	}
	m := retrymap.Build(operations, retrymap.Outside{})

	short := write(t, "text", m, render.DefaultTop)
	assert.Less(t, strings.Count(short, "\n"), 70)
	assert.Contains(t, short, "85 rows not shown; the worst of them: 85 requests.")
	assert.Contains(t, write(t, "mermaid", m, render.DefaultTop), "85 rows not shown")
	whole := write(t, "text", m, 0)
	assert.Equal(t, 1000, strings.Count(whole, "calls.go"))
	assert.Equal(t, 100, strings.Count(whole, "entry1"))
}

func TestNamesStayText(t *testing.T) {
	text := write(t, "text", hostileMap(), 0)
	for _, raw := range []string{"\x1b", "\u202e", "\n::"} {
		assert.NotContains(t, text, raw)
	}

	for line := range strings.Lines(strings.TrimPrefix(write(t, "mermaid", hostileMap(), 0), "flowchart LR\n")) {
		assert.Regexp(t, `^ +(--> )?\w+[(\[{]+"([\w ,./]|#\d+;|<br>)+"[)\]}]+\n$`, line)
	}

	var decoded struct {
		Rows []struct{ Entries []struct{ Name string } }
	}
	data := write(t, "json", hostileMap(), 0)
	require.NoError(t, json.Unmarshal([]byte(data), &decoded))
	assert.Equal(t, hostile, decoded.Rows[0].Entries[0].Name)
	for _, raw := range []string{"\x1b", "\u202e", "##["} {
		assert.NotContains(t, data, raw)
	}
}
