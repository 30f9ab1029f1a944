package sim

import (
	"github.com/retrylint/retrylint/internal/ir"
)

// inFlight is the ghost that holds the message which a queue will deliver again unless it is deleted.
const inFlight = 149

// deliverMessages models a queue whose broker redelivers: SQS.
func (m *machine) deliverMessages(c *call, result *value) *value {
	if m.probe == nil || result == nil || result.kind != tuple || result.parts[0].kind == null {
		return result
	}
	pending := m.ghost(inFlight, missing)
	switch ir.Base(c.name) {
	case "ReceiveMessage":
		message, _ := presence(pending.val, ir.Struct)
		if pending.val.kind == absent {
			message = m.fresh(ir.Struct, outside)
		} else if p := m.probe; p.failing() {
			p.requeued, p.brokered = true, true
			m.wait(m.ghost(inFlight+1, m.fresh(ir.Duration, lost)).val, nil, true)
		}
		m.set(pending, message)
		out := m.object()
		m.put(out, "Messages", listOf(message))
		return tupleOf(out, result.parts[1])
	case "DeleteMessage", "DeleteMessageBatch":
		m.set(pending, missing)
	case "ChangeMessageVisibility":
		if m.get(c.arg(2), "VisibilityTimeout", ir.Int).is(0) {
			m.set(m.ghost(inFlight+1, m.fresh(ir.Duration, lost)), zeroes[ir.Duration])
		}
	}
	return result
}
