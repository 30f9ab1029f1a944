package retrymap

import (
	"slices"
	"time"

	"github.com/retrylint/retrylint/internal/settings"
)

// Outside holds the layers that the source does not show.
type Outside struct {
	Policies []Policy
	Declared []settings.Layer
}

// Unmatched names an outside policy, route or layer that applies to no call.
type Unmatched struct {
	Name string   `json:"name"`
	Pos  Position `json:"position,omitzero"`
}

// matcher applies outside layers and remembers which were used.
type matcher struct {
	Outside
	usedPolicies map[int]bool
	usedRoutes   map[Unmatched]bool
	usedDeclared map[int]bool
	unknownHosts map[Call]bool
}

func newMatcher(outside Outside) *matcher {
	return &matcher{outside, map[int]bool{}, map[Unmatched]bool{}, map[int]bool{}, map[Call]bool{}}
}

func (m *matcher) apply(op Operation) Stack {
	fromFiles := m.policiesFor(op.Call)
	hasPolicy := slices.ContainsFunc(fromFiles, func(l Layer) bool { return l.Tier == TierProxy })
	around, proxies := m.declaredFor(op, hasPolicy)
	if op.Call.Host == "" && !hasPolicy && m.selectsByHost() {
		m.unknownHosts[op.Call] = true
	}

	own := op.Layers
	last := len(own) - 1
	if last >= 0 && own[last].Tier == TierServiceConfig && len(fromFiles) > 0 && fromFiles[0].Tier == TierServiceConfig {
		// A client uses one service config, and the file may well be the one in the source.
		own, fromFiles[0] = own[:last], worseOf(own[last], fromFiles[0])
	}
	stack := Stack{Layers: slices.Concat(around, own, fromFiles, proxies), Repeat: op.Repeat}
	for _, deadline := range op.Deadlines {
		deadline.Depth = len(around) + min(deadline.Depth, len(own))
		stack.Deadlines = append(stack.Deadlines, deadline)
	}
	for _, layer := range around {
		if stack.Repeat.KeyPerRun && layer.Attempts != Times(1) {
			stack.Repeat = Repeat{Safety: Unsafe, Why: "each attempt of " + layer.Name + " makes a new idempotency key"}
		}
	}
	// It has done its work, and would keep rows that read the same from merging.
	stack.Repeat.KeyPerRun = false
	return stack
}

// declaredFor returns the declared layers around the operation's entry point, and those behind its call.
func (m *matcher) declaredFor(op Operation, hasPolicy bool) (around, proxies []Layer) {
	namesEntry := func(name string) bool { return name == "*" || name == op.Entry.Name || name == op.Entry.Func }
	for i, declared := range m.Declared {
		if len(declared.Hosts) > 0 && !op.Call.goesTo(declared.Hosts) ||
			len(declared.Entries) > 0 && !slices.ContainsFunc(declared.Entries, namesEntry) {
			continue
		}
		if m.usedDeclared[i] = true; declared.Default && hasPolicy {
			continue
		}
		layer := NewLayer(declared.Name, TierProxy, Position{}, Times(int64(declared.Attempts)))
		layer.PerAttempt = Timeout(time.Duration(declared.PerTryTimeout))
		if declared.Attempts == 1 {
			layer.Waits = Lasting(0)
		}
		if len(declared.Entries) == 0 {
			proxies = append(proxies, layer)
			continue
		}
		layer.Tier = TierAround
		around = append(around, layer)
	}
	return around, proxies
}

// policiesFor returns one layer for each format that covers the call, a service config first.
func (m *matcher) policiesFor(call Call) []Layer {
	var formats []string
	var layers []Layer
	for p, policy := range m.Policies {
		for _, layer := range policy.layersFor(call) {
			m.usedPolicies[p], m.usedRoutes[Unmatched{layer.Name, layer.Pos}] = true, true
			switch i := slices.Index(formats, policy.Format); {
			case i >= 0:
				layers[i] = worseOf(layers[i], layer)
			case layer.Tier == TierServiceConfig:
				formats, layers = slices.Insert(formats, 0, policy.Format), slices.Insert(layers, 0, layer)
			default:
				formats, layers = append(formats, policy.Format), append(layers, layer)
			}
		}
	}
	return layers
}

// worseOf returns the layer with more attempts, with times that bound both.
func worseOf(a, b Layer) Layer {
	if b.Attempts.Compare(a.Attempts) > 0 {
		a, b = b, a
	}
	a.Waits, a.PerAttempt, a.Limit = a.Waits.Max(b.Waits), a.PerAttempt.Max(b.PerAttempt), a.Limit.Max(b.Limit)
	return a
}

func (m *matcher) selectsByHost() bool {
	return slices.ContainsFunc(m.Policies, func(p Policy) bool { return !p.GRPCOnly }) ||
		slices.ContainsFunc(m.Declared, func(l settings.Layer) bool { return len(l.Hosts) > 0 })
}

// unmatched lists each unused policy, the unused retrying routes of the others, and unused declared layers.
func (m *matcher) unmatched() []Unmatched {
	var list []Unmatched
	for p, policy := range m.Policies {
		if !m.usedPolicies[p] {
			list = append(list, Unmatched{policy.Name, policy.Pos})
			continue
		}
		for _, route := range policy.Routes {
			name := Unmatched{route.Layer.Name, route.Layer.Pos}
			if !m.usedRoutes[name] && route.Layer.Attempts != Times(1) && !slices.Contains(list, name) {
				list = append(list, name)
			}
		}
	}
	for i, declared := range m.Declared {
		if !m.usedDeclared[i] {
			list = append(list, Unmatched{Name: declared.Name})
		}
	}
	return list
}
