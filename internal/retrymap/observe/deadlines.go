package observe

import (
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
	"github.com/retrylint/retrylint/internal/retrymap"
)

// deadlines returns what limits a call's time, outermost first, and the steps among that which cover all layers.
func (o *observer) deadlines(c *model.Call, layers []layer) (deadlines []retrymap.Deadline, totals []*model.Context) {
	depth := 0
	for _, step := range slices.Backward(c.Context.Timeouts()) {
		if !o.covers(step.At) {
			continue
		}
		for depth < len(layers) && !layers[depth].shares(step) {
			depth++
		}
		if depth == 0 {
			totals = append(totals, step)
		}
		name := "the client's timeout"
		if !step.OfClient && step.At != nil {
			name = ir.Short(step.At.Instr.Name)
		}
		deadlines = append(deadlines, retrymap.Deadline{Name: name, Pos: Position(o, step.At), Timeout: longest(*step.Timeout), Depth: depth})
	}
	switch {
	case o.from != nil || len(totals) > 0:
	case mayHaveUnseenDeadline(c.Context):
		name := "a context that cannot be traced"
		if c.Context.FromCaller() {
			name = "the caller's context"
		}
		deadlines = slices.Insert(deadlines, 0, retrymap.Deadline{Name: name})
	}
	if o.from == nil && c.Limit != model.No && len(deadlines) == 0 {
		deadlines = []retrymap.Deadline{{Name: "the client's timeouts", Depth: len(layers)}}
	}
	return deadlines, totals
}

func mayHaveUnseenDeadline(ctx *model.Context) bool {
	if steps := ctx.Timeouts(); len(steps) > 0 {
		return slices.ContainsFunc(steps[len(steps)-1].Parents, func(parent *model.Context) bool { return parent.Deadline() != model.No })
	}
	return ctx.Deadline() != model.No
}

// shares reports whether all attempts of a layer run under one and the same deadline from a step's place.
func (l layer) shares(step *model.Context) bool {
	again := l.second.Context.Timeouts()
	return slices.ContainsFunc(l.first.Context.Timeouts(), func(seen *model.Context) bool {
		return slices.Contains(again, seen) && (seen == step || seen.At != nil && step.At != nil && seen.At.ID == step.At.ID && seen.OfClient == step.OfClient)
	})
}
