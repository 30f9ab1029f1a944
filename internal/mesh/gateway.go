package mesh

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/retrymap"
)

// rankedRoute is a route of an HTTPRoute, where the longest path wins wherever it is written.
type rankedRoute struct {
	retrymap.Route
	rank int
}

func httpRoute(v value) retrymap.Policy {
	name, spec := nameOf(v.field("metadata"), ""), v.field("spec")
	policy := retrymap.Policy{Format: "Gateway API", Name: "HTTPRoute " + name.String(), Hosts: spec.field("hostnames").texts()}
	for _, parent := range spec.field("parentRefs").list() {
		if parent.field("kind").text() == "Service" {
			policy.Hosts = append(policy.Hosts, nameOf(parent, name.namespace).host())
		}
	}
	var routes []rankedRoute
	for _, rule := range spec.field("rules").list() {
		layer := gatewayLayer(policy.Name, rule)
		matches := rule.field("matches").list()
		if len(matches) == 0 {
			routes = append(routes, rankedRoute{Layer: layer})
		}
		for _, match := range matches {
			routes = append(routes, gatewayRoutes(match, layer)...)
		}
	}
	slices.SortStableFunc(routes, func(a, b rankedRoute) int {
		return cmp.Or(cmp.Compare(b.rank, a.rank), cmp.Compare(specificity(b.Match), specificity(a.Match)))
	})
	for _, route := range routes {
		policy.Routes = append(policy.Routes, route.Route)
	}
	return policy
}

// specificity breaks ties between equal paths: a method first, then headers and query parameters.
func specificity(m retrymap.Match) int {
	score := 0
	if m.Method != "" {
		score += 2
	}
	if m.Conditional {
		score++
	}
	return score
}

func gatewayRoutes(m value, layer retrymap.Layer) []rankedRoute {
	route := func(path string, exact bool, rank int) rankedRoute {
		match := retrymap.Match{Path: path, Exact: exact, Method: m.field("method").text(), Conditional: m.hasKeysBut("path", "method")}
		return rankedRoute{retrymap.Route{Match: match, Layer: layer}, rank}
	}
	path := m.field("path").field("value").text()
	switch m.field("path").field("type").text() {
	case "Exact":
		return []rankedRoute{route(cmp.Or(path, "/"), true, math.MaxInt-1)}
	case "", "PathPrefix":
		// A prefix is made of whole segments.
		if path = strings.TrimSuffix(path, "/"); path == "" {
			return []rankedRoute{route("/", false, 0)}
		}
		return []rankedRoute{route(path, true, len(path)), route(path+"/", false, len(path))}
	}
	// The precedence of a regular expression is left to the implementation.
	anyPath := route("", false, math.MaxInt)
	anyPath.Conditional = true
	return []rankedRoute{anyPath}
}

func gatewayLayer(name string, rule value) retrymap.Layer {
	retry, timeouts := rule.field("retry"), rule.field("timeouts")
	layer := retrymap.NewLayer(name, retrymap.TierProxy, rule.position(), retrymap.Count{})
	layer.Limit, layer.PerAttempt = timeouts.field("request").timeout(), timeouts.field("backendRequest").timeout()
	layer.RetriesOn = retry.field("codes").texts()
	// The waits stay unknown: backoff is only their minimum.
	switch attempts := retry.field("attempts"); {
	case !retry.present():
		layer.Attempts, layer.Waits = retrymap.Times(1), retrymap.Lasting(0)
	case attempts.present():
		layer.Attempts = retrymap.Times(attempts.number(0) + 1)
	}
	return layer
}
