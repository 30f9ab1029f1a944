package sim

import (
	"slices"

	"github.com/retrylint/retrylint/internal/model"
)

// This file finds what goes on using a context after the call that it was given to has returned.

// keeper is a stream or token source, which goes on using the context that it was made with.
type keeper struct {
	id   uint64
	call *model.Call
	ctx  *contextNode
}

// readBody notes that a response is read, which needs the context of its request. A helper's deferred cancel may have ended that.
func (m *machine) readBody(body *value) {
	sent, ok := extraOf[*model.Call](body)
	if !ok || m.sentUnder[sent] == nil || m.probe != nil || sent.Expired != nil {
		return
	}
	if expiry := m.expiry(m.sentUnder[sent]); expiry != nil && expiry.At.Depth > m.frame.Depth && sent.At.Within(expiry.At.Frame) {
		expiry.Unread, sent.Expired = true, expiry
	}
}

// checkKeepers finds those that are returned although their context has ended.
func (m *machine) checkKeepers(result *value) {
	for _, k := range m.keepers {
		expiry, returned := m.expiry(k.ctx), false
		if expiry != nil {
			m.reach(result, "", 5, func(_ string, v *value) { returned = returned || v.id == k.id })
		}
		if returned && k.call.Expired == nil {
			expiry.Kept, k.call.Expired = true, expiry
			if !slices.Contains(m.out.Calls, k.call) {
				m.out.Calls = append(m.out.Calls, k.call)
			}
		}
	}
}
