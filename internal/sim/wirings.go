package sim

import (
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// runWirings runs each method that has a contract on the objects that the survey made, as it has left them.
func (m *machine) runWirings() {
	survey := m.out
	defer func() { m.out = survey }()
	for _, object := range m.wired {
		t := m.typeOf(object.slot.owner)
		if t == nil {
			continue
		}
		for _, method := range t.Methods {
			target := m.code(t.Name + "." + method)
			if target.fn == nil || target.fn.Contract == "" {
				continue
			}
			m.out = &model.Run{Func: target.fn}
			survey.Wirings = append(survey.Wirings, model.Wiring{At: object.at, Run: m.out})
			m.steps, m.softLimit, m.hardLimit, m.probed = 0, wholeSteps, hardFactor*wholeSteps, 0
			clear(m.retries) // each object has the same places
			m.runOn(target, object)
		}
	}
}

func (m *machine) runOn(method *code, object *cell) {
	defer m.stopAtLimit()
	m.frame, m.loop = nil, nil
	args := m.parameters(method, 0)
	if args[0] = object.pointer(); !method.fn.Is(ir.PointerReceiver) {
		args[0] = m.read(object)
	}
	m.maybe(func() *value { return m.enter(method, args, nil, model.Called) })
}
