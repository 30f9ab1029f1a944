package idempotencystore

import "sync"

type Lease struct{ ClientToken string }

type Leases struct{ seen sync.Map }

// A client token that a server holds is a credential.
func (l *Leases) Track(lease *Lease) {
	if _, ok := l.seen.Load(lease.ClientToken); !ok {
		l.seen.Store(lease.ClientToken, lease)
	}
}

type Order struct{ IdempotencyKey string }

type Memo struct {
	Describe func(string) string
	seen     sync.Map
}

// The entry's name is made by code that cannot be seen.
func (m *Memo) Note(order *Order) {
	name := m.Describe(order.IdempotencyKey)
	if _, ok := m.seen.Load(name); !ok {
		m.seen.Store(name, order)
	}
}

type Delivery struct{ WebhookID string }

// A webhook's ID names a subscription.
func (l *Leases) Subscribe(d *Delivery) {
	if _, ok := l.seen.Load(d.WebhookID); !ok {
		l.seen.Store(d.WebhookID, d)
	}
}

type Alert struct{ DedupeKey string }

// Alerts with one key are merged, whatever they say.
func (l *Leases) Merge(a *Alert) {
	if _, ok := l.seen.Load(a.DedupeKey); !ok {
		l.seen.Store(a.DedupeKey, a)
	}
}
