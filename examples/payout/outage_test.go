package payout

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/examples/payout/after"
	"github.com/retrylint/retrylint/examples/payout/before"
)

// outage says how the provider fails.
type outage struct {
	// Of the first lostAnswers sends, each is carried out, but a gateway answers 504.
	lostAnswers int
	// The next refused sends are answered with refusal and not carried out.
	refused, refusal int
	statusDown       bool
}

// worstOutage loses answers for a while, and then goes down for good.
var worstOutage = outage{lostAnswers: 8, refused: 1000, refusal: http.StatusServiceUnavailable, statusDown: true}

type tally struct{ sends, reads, payments int }

// provider is a payment provider that pays once for each idempotency key.
type provider struct {
	outage
	mu           sync.Mutex
	sends, reads int
	payoutByKey  map[string]string
}

func (p *provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if r.Method == http.MethodPost {
		w.WriteHeader(p.create(r))
	} else {
		w.WriteHeader(p.status(r))
	}
}

func (p *provider) create(r *http.Request) int {
	p.sends++
	if p.sends > p.lostAnswers && p.sends <= p.lostAnswers+p.refused {
		return p.refusal
	}
	var payout struct{ ID string }
	if json.NewDecoder(r.Body).Decode(&payout) != nil {
		return http.StatusBadRequest
	}
	p.payoutByKey[r.Header.Get("Idempotency-Key")] = payout.ID
	if p.sends <= p.lostAnswers {
		return http.StatusGatewayTimeout
	}
	return http.StatusCreated
}

func (p *provider) status(r *http.Request) int {
	p.reads++
	if p.statusDown {
		return http.StatusServiceUnavailable
	}
	for _, id := range p.payoutByKey {
		if r.URL.Path == "/payouts/"+id {
			return http.StatusOK
		}
	}
	return http.StatusNotFound
}

// during runs pay against a provider on loopback, and counts what that saw.
func during(o outage, pay func(url string) error) (tally, error) {
	p := &provider{outage: o, payoutByKey: map[string]string{}}
	server := httptest.NewServer(p)
	err := pay(server.URL)
	server.Close()
	return tally{p.sends, p.reads, len(p.payoutByKey)}, err
}

func TestBeforeSendsFifteenTimesAndPaysTwice(t *testing.T) {
	got, err := during(worstOutage, func(url string) error {
		return before.NewWorker(url).Pay(t.Context(), before.Payout{ID: "po-1", Account: "acct-1", Cents: 5000})
	})
	require.Error(t, err)
	assert.Equal(t, tally{sends: 3 * 5, payments: 2}, got)

	var predicted struct{ Rows []struct{ Requests int } }
	require.NoError(t, json.Unmarshal(retrylint(t, "map", "-format=json", "./examples/payout/before"), &predicted))
	require.Len(t, predicted.Rows, 1)
	assert.Equal(t, got.sends, predicted.Rows[0].Requests)
}

func TestAfterHasNoFinding(t *testing.T) {
	assert.Empty(t, string(retrylint(t, "./examples/payout/after")))
	retrylint(t, "map", "-max-requests=2", "./examples/payout/after")
}

// retrylint runs this checkout's command, which must pass, and returns its output.
func retrylint(t *testing.T, args ...string) []byte {
	command := exec.CommandContext(t.Context(), "go", append([]string{"-C", "../..", "run", "./cmd/retrylint"}, args...)...)
	command.Stderr = t.Output()
	output, err := command.Output()
	require.NoError(t, err, "%s", output)
	return output
}

func TestAfterKeepsItsContract(t *testing.T) {
	for name, row := range map[string]struct {
		outage outage
		want   tally
		fails  bool
	}{
		"the same outage":    {worstOutage, tally{sends: 2, reads: 1, payments: 1}, true},
		"no outage":          {outage{}, tally{sends: 1, payments: 1}, false},
		"the answer is lost": {outage{lostAnswers: 1}, tally{sends: 1, reads: 1, payments: 1}, false},
		"one send fails":     {outage{refused: 1, refusal: http.StatusServiceUnavailable}, tally{sends: 2, reads: 1, payments: 1}, false},
		"a refusal":          {outage{refused: 1, refusal: http.StatusPaymentRequired}, tally{sends: 1}, true},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := during(row.outage, func(url string) error {
				return after.NewWorker(url).Pay(t.Context(), after.Payout{ID: "po-1", Account: "acct-1", Cents: 5000})
			})
			assert.Equal(t, row.fails, err != nil, err)
			assert.Equal(t, row.want, got)
		})
	}
}
