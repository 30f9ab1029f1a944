package lookalikes

import (
	"context"
	"errors"
	"iter"
	"strings"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/web"
)

type picker struct {
	hosts []string
	turn  int
}

func (p *picker) pick() string {
	p.turn++
	return p.hosts[p.turn%len(p.hosts)]
}

// Each attempt goes to another host, so there is nothing to wait for.
func throughPicker(ctx context.Context, p *picker) (err error) {
	for range 3 {
		if err = web.Get(ctx, p.pick()+"/prices"); err == nil {
			break
		}
	}
	return err
}

func pickedOnce(ctx context.Context, p *picker) (err error) {
	host := p.pick()
	for range 3 {
		if err = web.Get(ctx, host+"/prices"); err == nil { // want `^retrybackoff: `
			break
		}
	}
	return err
}

type sessionIDs interface{ NextSession() string }

// Each attempt is for another session.
func throughSessions(ctx context.Context, ids sessionIDs) error {
	for {
		id := ids.NextSession()
		if id == "" {
			return errors.New("no session answers")
		}
		if web.Get(ctx, "https://shop.example/sessions/"+id) == nil {
			return nil
		}
	}
}

// The same holds for a sequence.
func overSessions(ctx context.Context, ids iter.Seq[string]) (err error) {
	for id := range ids {
		if err = web.Get(ctx, "https://shop.example/sessions/"+id); err == nil {
			break
		}
	}
	return err
}

type member struct{ ledger ledgerpb.LedgerClient }

// The request is the same, but each member is asked once.
func overMembers(ctx context.Context, members []*member) (reply *ledgerpb.Reply, err error) {
	for _, m := range members {
		if reply, err = m.ledger.Balance(ctx, &ledgerpb.BalanceRequest{Account: "till"}); err == nil {
			break
		}
	}
	return reply, err
}

// Each pass asks about a shorter name.
func zoneOf(ctx context.Context, name string) (string, error) {
	for name != "" {
		if web.Get(ctx, "https://dns.example/zones/"+name) == nil {
			return name, nil
		}
		_, name, _ = strings.Cut(name, ".")
	}
	return "", errors.New("no zone")
}

// Each attempt asks for a shorter name.
func parentZone(ctx context.Context, name string) string {
	for strings.Contains(name, ".") && web.Get(ctx, "https://dns.example/zones/"+name) != nil {
		name = name[strings.Index(name, ".")+1:]
	}
	return name
}

type replicas struct{ left []string }

func (r *replicas) Next() string {
	if len(r.left) == 0 {
		return ""
	}
	host := r.left[0]
	r.left = r.left[1:]
	return host
}

// The iterator is visible, and gives each host once.
func throughReplicas(ctx context.Context, r *replicas) (err error) {
	for host := r.Next(); host != ""; host = r.Next() {
		if err = web.Get(ctx, host+"/prices"); err == nil {
			break
		}
	}
	return err
}
