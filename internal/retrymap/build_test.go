package retrymap_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/internal/retrymap"
	"github.com/retrylint/retrylint/internal/settings"
)

func operation(entry, host string, layers ...retrymap.Layer) retrymap.Operation {
	return retrymap.Operation{
		Entry:  retrymap.Entry{Name: entry, Func: "example.com/app." + entry},
		Call:   retrymap.Call{Kind: retrymap.CallHTTP, Host: host},
		Layers: layers,
	}
}

func outline(rows []retrymap.Row) []string {
	var lines []string
	for _, row := range rows {
		line := row.Requests.String() + " "
		for _, entry := range row.Entries {
			line += entry.Name
		}
		line += ">"
		for _, call := range row.Calls {
			line += call.Host
		}
		lines = append(lines, line)
	}
	return lines
}

func TestRowsAreMergedAndWorstFirst(t *testing.T) {
	three := loop(times(3))
	operations := []retrymap.Operation{
		operation("A", "x", three), operation("A", "x", three), operation("B", "x", three),
		operation("A", "y", three), operation("B", "y", three),
		// B does not reach z, so z cannot join the row above.
		operation("A", "z", three),
		operation("C", "x"),
		operation("D", "x", loop(unknown)), operation("E", "x", loop(unknown), three),
		operation("F", "x", loop(retrymap.Endless)),
		operation("G", "x", three, three),
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		random.Shuffle(len(operations), func(i, j int) { operations[i], operations[j] = operations[j], operations[i] })
		m := retrymap.Build(operations, retrymap.Outside{})
		require.Equal(t, []string{"unbounded F>x", "unknown E>x", "unknown D>x", "9 G>x", "3 AB>xy", "3 A>z", "1 C>x"}, outline(m.Rows))
		assert.Equal(t, []string{"unbounded F>x", "unknown E>x", "unknown D>x"}, outline(m.Exceeding(9)))
		assert.Len(t, m.Exceeding(8), 4)
	}
}

func TestDeclaredLayers(t *testing.T) {
	pay := operation("Pay", "bank:443", loop(times(2)))
	pay.Deadlines = []retrymap.Deadline{{Timeout: seconds(12)}}
	pay.Repeat = retrymap.Repeat{Safety: retrymap.Safe, KeyPerRun: true}
	list := pay
	list.Entry, list.Call.Host = retrymap.Entry{Name: "List"}, ""

	m := retrymap.Build([]retrymap.Operation{pay, list}, retrymap.Outside{Declared: []settings.Layer{
		{Name: "sidecar", Attempts: 3},
		{Name: "queue", Attempts: 5, Entries: []string{"example.com/app.Pay"}},
		{Name: "egress", Attempts: 7, Hosts: []string{"bank"}, PerTryTimeout: settings.Duration(time.Second)},
		{Name: "cron", Attempts: 2, Entries: []string{"Sweep"}},
	}})

	require.Equal(t, []string{fmt.Sprint(5*2*3*7, " Pay>bank:443"), "6 List>"}, outline(m.Rows))
	redelivered := m.Rows[0]
	assert.Equal(t, retrymap.TierAround, redelivered.Layers[0].Tier)
	assert.Equal(t, seconds(1), redelivered.Layers[3].PerAttempt)
	assert.Equal(t, 1, redelivered.Deadlines[0].Depth, "each delivery has its own deadline")
	assert.Equal(t, unknownTime, redelivered.Time, "the queue's waits are not known")
	assert.Equal(t, retrymap.Unsafe, redelivered.Repeat.Safety)
	assert.Equal(t, seconds(12), m.Rows[1].Time)
	assert.Equal(t, retrymap.Safe, m.Rows[1].Repeat.Safety)
	assert.Equal(t, []retrymap.Unmatched{{Name: "cron"}}, m.Unmatched)
	assert.Equal(t, 1, m.UnknownHosts)
}

func TestHostPatterns(t *testing.T) {
	for _, row := range []struct {
		pattern, host string
		matches       bool
	}{
		{"pay.prod.svc.cluster.local", "pay", true},
		{"pay.prod.svc.cluster.local", "PAY.prod:8080", true},
		{"pay.prod.svc.cluster.local", "dns:///pay.prod.svc:443", true},
		{"pay.prod.svc.cluster.local", "pay.test", false},
		{"pay:80", "pay.prod.svc.cluster.local.", true},
		{"pay", "pay.example.com", false},
		{"pay", "payments", false},
		{"*.example.com", "pay.example.com", true},
		{"*.example.com", "example.com", false},
		{"*.prod.svc.cluster.local", "pay", true},
		{"*.prod.svc.cluster.local", "pay.test", false},
		{"*.svc.cluster.local", "pay.test", true},
		{"*.svc.cluster.local", "pay.example.com", false},
		{"pay.*", "pay.example.com", true},
		{"pay", "", false},
		{"*", "", true},
	} {
		m := retrymap.Build([]retrymap.Operation{operation("A", row.host)},
			retrymap.Outside{Declared: []settings.Layer{{Name: "proxy", Attempts: 2, Hosts: []string{row.pattern}}}})
		assert.Equal(t, row.matches, len(m.Rows[0].Layers) == 1, row)
	}
}
