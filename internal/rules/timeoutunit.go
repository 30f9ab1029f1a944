package rules

import (
	"fmt"

	"github.com/retrylint/retrylint/internal/finding"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

// timeoutUnit reports a timeout or a wait in the wrong unit, where the value goes wrong.
func timeoutUnit(j *judge, run *model.Run) (verdicts []verdict) {
	for _, m := range run.Misuses {
		if !j.isHome(m.Made) {
			continue
		}
		v := verdict{rule: finding.TimeoutUnit, at: m.Made, innermost: true, steps: []step{{m.At, "it is used as a timeout or wait here"}}}
		if m.Constant != nil {
			v.exactly = m.Constant.Pos()
			m.Amount = model.Amount{Min: m.Constant.Number, Max: m.Constant.Number}
		}
		switch what := "a timeout or wait in " + j.function(m.Made); {
		case m.Fault == ir.ScaledTwice:
			v.message = what + " multiplies a duration by a unit, which makes it far too long; use the duration as it is"
		case m.Fault == ir.UnitAdded:
			v.message = what + " adds a unit to a count; multiply them"
		case m.Name != "":
			v.message = fmt.Sprintf("%s takes %s for nanoseconds; multiply it by its unit", what, m.Name)
		default:
			v.message = fmt.Sprintf("%s is a bare count, which means %s; multiply it by a unit such as time.Second", what, duration(m.Amount, "nanoseconds"))
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}
