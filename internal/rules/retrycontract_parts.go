package rules

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/retrylint/retrylint/internal/contract"
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
	"github.com/retrylint/retrylint/internal/retrymap"
	"github.com/retrylint/retrylint/internal/retrymap/observe"
)

// breach is why a promise is not shown to be kept.
type breach struct {
	at    *model.Place
	why   string
	steps []step
	// doubt is set if the promise may yet hold, and needs then recognises a parameter that could show it.
	doubt bool
	needs func(ir.Param) bool
}

func isCount(p ir.Param) bool    { return p.Class == ir.Int }
func isDuration(p ir.Param) bool { return p.Class == ir.Duration || p.Class == ir.Time }

func isClient(p ir.Param) bool {
	name := ir.Base(p.Type)
	return p.Class == ir.Func || p.Class == ir.Interface && name != "any" && ir.PathOf(p.Type) != "io" && name != "ResponseWriter" ||
		p.Class == ir.Pointer && (strings.Contains(name, "Client") || strings.Contains(name, "Conn"))
}

func isRequest(p ir.Param) bool {
	return isClient(p) || p.Class == ir.Map || p.Type == "*net/http.Request"
}

// worst returns a breach that is certain, or else one that nobody can clear up, or else a doubt that stands for them all.
func worst(breaches []breach) *breach {
	if len(breaches) == 0 {
		return nil
	}
	if i := slices.IndexFunc(breaches, func(b breach) bool { return !b.doubt }); i >= 0 {
		return &breaches[i]
	}
	if i := slices.IndexFunc(breaches, func(b breach) bool { return b.needs == nil }); i >= 0 {
		return &breaches[i]
	}
	all := breaches[0]
	all.needs = func(p ir.Param) bool {
		return slices.ContainsFunc(breaches, func(b breach) bool { return b.needs(p) })
	}
	return &all
}

// breaches returns, by part, what speaks against a contract within one frame of a run.
func (j *judge) breaches(run *model.Run, frame *model.Frame, terms contract.Contract) map[string][]breach {
	paths := observe.Paths(j, run, frame)
	found := map[string][]breach{contract.Deadline: j.deadlineBreaches(paths, terms.Deadline)}
	for _, path := range paths {
		found[contract.Sends] = append(found[contract.Sends], j.sendsBreaches(path, terms.Sends)...)
		found[contract.Key] = append(found[contract.Key], j.keyBreaches(path)...)
	}
	unseen := func(places []*model.Place, why string, needs func(ir.Param) bool) {
		for _, at := range places {
			for part := range terms.Parts() {
				if at.Within(frame) {
					found[part] = append(found[part], breach{at: at, why: fmt.Sprintf(why, j.function(at)), doubt: true, needs: needs})
				}
			}
		}
	}
	unseen(run.Unfollowed, "%s calls code that is not visible", isClient)
	unseen(run.Abandoned, "the code under %s is too large or too deep to follow", nil)
	return found
}

// sent names a call by the user's function that makes it, which need not be in the package that wires it.
func (j *judge) sent(c *model.Call) string {
	name, _, _ := strings.Cut(j.operation(c), " in ")
	return name + " in " + ir.Base(cmp.Or(j.nearestOwn(c.At), c.At).Func.Name)
}

func (j *judge) sendsBreaches(path observe.Path, most int64) (breaches []breach) {
	requests, seen := path.WorstRequests(), retrymap.Times(1)
	if requests.Compare(retrymap.Times(most)) <= 0 {
		return nil
	}
	var factors []string
	var steps []step
	for i, l := range path.Layers {
		if l.Attempts != (retrymap.Count{}) {
			seen, factors = seen.Mul(l.Attempts), append(factors, fmt.Sprintf("%s by %s", l.Attempts, l.Name))
			steps = append(steps, step{path.Places[i], fmt.Sprintf("%s attempts by %s", l.Attempts, l.Name)})
			continue
		}
		b := breach{at: path.Call.At, doubt: true, needs: isCount, steps: []step{{path.Places[i], l.Name}}}
		if b.why = fmt.Sprintf("%s is repeated by %s, whose count is not a constant", j.sent(path.Call), l.Name); l.Tier == retrymap.TierUnseen {
			b.why, b.needs = fmt.Sprintf("%s may be repeated by %s", j.sent(path.Call), l.Name), isClient
		}
		breaches = append(breaches, b)
	}
	if seen.Compare(retrymap.Times(most)) <= 0 {
		return breaches
	}
	times := seen.String() + " times"
	if seen == retrymap.Endless {
		times = "without limit"
	}
	return []breach{{at: path.Call.At, steps: steps, why: fmt.Sprintf("%s can be sent %s (%s)", j.sent(path.Call), times, strings.Join(factors, " x "))}}
}

func (j *judge) keyBreaches(path observe.Path) []breach {
	if len(path.Layers) == 0 || path.Repeat.Safety == retrymap.Safe {
		return nil
	}
	outermost, verb := path.Layers[0], "is"
	b := breach{at: path.Call.At, steps: []step{{path.Places[0], outermost.Name}, {path.Call.Key.Made, "the key is made here"}}}
	if outermost.Tier == retrymap.TierUnseen {
		b.doubt, b.needs, verb = true, isClient, "may be"
	} else if path.Repeat.Safety == retrymap.SafetyUnknown {
		b.doubt, b.needs = true, isRequest
	}
	b.why = fmt.Sprintf("%s %s repeated by %s, and %s", j.sent(path.Call), verb, outermost.Name, path.Repeat.Why)
	return []breach{b}
}

// deadlineBreaches looks for one deadline, short enough, that covers every attempt of every call.
func (j *judge) deadlineBreaches(paths []observe.Path, most time.Duration) []breach {
	var common []*model.Context
	tooLong := func(c *model.Context) bool { return c.Timeout.Max > float64(most) }
	for i, path := range paths {
		b := breach{at: path.Call.At}
		operation, short := j.sent(path.Call), slices.DeleteFunc(slices.Clone(path.Totals), tooLong)
		if i == 0 {
			common = short
		}
		common = slices.DeleteFunc(slices.Clone(common), func(c *model.Context) bool { return !slices.Contains(short, c) })
		switch {
		case len(common) > 0:
			continue
		case len(short) > 0:
			b.doubt, b.why = true, operation+" has a deadline of its own, and no one deadline covers all calls"
		case slices.ContainsFunc(path.Totals, func(c *model.Context) bool { return c.Timeout.Max >= math.MaxInt64 }):
			b.doubt, b.needs, b.why = true, isDuration, "the deadline of "+operation+" is not a constant"
		case len(path.Totals) > 0:
			tightest := slices.MinFunc(path.Totals, func(a, b *model.Context) int { return cmp.Compare(a.Timeout.Max, b.Timeout.Max) })
			b.why = fmt.Sprintf("%s has a deadline of %s", operation, time.Duration(tightest.Timeout.Max))
			b.steps = []step{{tightest.At, "the deadline is set here"}}
		case len(path.Deadlines) > 0:
			b.why = fmt.Sprintf("%s gets a new deadline in each attempt of %s, and none in total", operation, path.Layers[0].Name)
		default:
			b.doubt = path.Call.Context.Any(func(c *model.Context) bool { return c.Origin == model.Untraced || c.Guarded })
			b.why = "the function sets no deadline that reaches " + operation
		}
		return []breach{b}
	}
	return nil
}
