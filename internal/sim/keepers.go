package sim

import (
	"slices"

	"github.com/retrylint/retrylint/internal/model"
)

// keeper is a stream or token source, which goes on using the context that it was made with.
type keeper struct {
	id   uint64
	call *model.Call
	ctx  *contextNode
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
