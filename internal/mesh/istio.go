package mesh

import (
	"cmp"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/retrymap"
)

const (
	istioDefaultRetries = 2
	istioDefaultRetryOn = "connect-failure,refused-stream,unavailable,cancelled"
)

// virtualService is an Istio VirtualService. One without hosts is reached only by delegation.
type virtualService struct {
	value
	name      objectName
	hosts     []string
	rules     []value
	delegated bool
}

func (r *reader) addVirtualServices() {
	var roots, hostless []*virtualService
	delegates := map[string][]*virtualService{}
	for _, v := range r.virtualServices {
		spec := v.field("spec")
		service := &virtualService{
			value: v, name: nameOf(v.field("metadata"), ""),
			hosts: spec.field("hosts").texts(), rules: spec.field("http").list(),
		}
		if len(service.hosts) > 0 {
			roots = append(roots, service)
		} else {
			hostless = append(hostless, service)
			delegates[service.name.name] = append(delegates[service.name.name], service)
		}
	}
	// The roots come first, so that it is known which of the others nothing delegates to.
	for _, service := range slices.Concat(roots, hostless) {
		if !service.delegated && len(service.rules) > 0 {
			r.add(service.value, service.policy(delegates))
		}
	}
}

func (s *virtualService) policy(delegates map[string][]*virtualService) retrymap.Policy {
	policy := retrymap.Policy{Format: "Istio", Name: s.title()}
	for _, host := range s.hosts {
		if !strings.ContainsAny(host, ".*") {
			host = objectName{s.name.namespace, host}.host()
		}
		policy.Hosts = append(policy.Hosts, host)
	}
	if gateways := s.field("spec").field("gateways").texts(); len(gateways) > 0 && !slices.Contains(gateways, "mesh") {
		// On a gateway "*" means whatever arrives there, not whatever the program sends.
		policy.Format = "Istio gateway"
		policy.Hosts = slices.DeleteFunc(policy.Hosts, func(host string) bool { return host == "*" })
	}
	for _, rule := range s.rules {
		if rule.field("delegate").present() {
			policy.Routes = append(policy.Routes, s.delegatedRoutes(rule, delegates)...)
			continue
		}
		layer := s.layer(rule, rule.field("retries"), rule.field("timeout"))
		policy.Routes = append(policy.Routes, istioRoutes(rule.field("match"), layer)...)
	}
	return policy
}

func (s *virtualService) title() string { return "Istio VirtualService " + s.name.String() }

// delegatedRoutes returns the routes of the delegate, which inherit what they do not set.
func (s *virtualService) delegatedRoutes(parent value, delegates map[string][]*virtualService) []retrymap.Route {
	wanted := nameOf(parent.field("delegate"), s.name.namespace)
	var routes []retrymap.Route
	for _, delegate := range delegates[wanted.name] {
		if !parent.reusable() {
			return nil
		}
		if have := delegate.name.namespace; have != "" && wanted.namespace != "" && have != wanted.namespace {
			continue
		}
		delegate.delegated = true
		for _, rule := range delegate.rules {
			if !parent.reusable() || !rule.reusable() {
				return nil
			}
			inherited := func(name string) value {
				if own := rule.field(name); own.present() {
					return own
				}
				return parent.field(name)
			}
			layer := delegate.layer(rule, inherited("retries"), inherited("timeout"))
			routes = append(routes, istioRoutes(inherited("match"), layer)...)
		}
	}
	if len(routes) == 0 {
		missing := retrymap.NewLayer(s.title()+", delegate not found", retrymap.TierProxy, parent.position(), retrymap.Count{})
		return istioRoutes(parent.field("match"), missing)
	}
	// The parent's conditions hold as well, so none of these is sure to take a request.
	for i := range routes {
		routes[i].Conditional = true
	}
	return routes
}

func (s *virtualService) layer(rule, retries, timeout value) retrymap.Layer {
	policy := envoyRetries{count: istioDefaultRetries, on: istioDefaultRetryOn, base: envoyBaseInterval}
	name := s.title() + " (default retries)"
	if retries.present() {
		name = s.title()
		policy = envoyRetries{
			count:  retries.field("attempts").number(0),
			on:     cmp.Or(retries.field("retryOn").text(), istioDefaultRetryOn),
			perTry: retries.field("perTryTimeout").duration(0),
			base:   retries.field("backoff").duration(envoyBaseInterval),
		}
	}
	if policy.count == 0 || rule.field("redirect").present() || rule.field("directResponse").present() {
		// Istio then gives Envoy no retry policy, and so no timeout for each try either.
		name, policy = s.title(), envoyRetries{}
	}
	return policy.layer(name, rule.position(), timeout.timeout())
}

func istioRoutes(matches value, layer retrymap.Layer) []retrymap.Route {
	var routes []retrymap.Route
	for _, m := range matches.list() {
		uri, method := m.field("uri"), m.field("method")
		match := retrymap.Match{
			Path:   cmp.Or(uri.field("exact").text(), uri.field("prefix").text()),
			Exact:  uri.field("exact").present(),
			Method: method.field("exact").text(),
			Conditional: m.hasKeysBut("name", "statPrefix", "uri", "method", "ignoreUriCase") ||
				uri.hasKeysBut("exact", "prefix") || method.hasKeysBut("exact"),
		}
		if m.field("ignoreUriCase").isBool(true) {
			match = retrymap.Match{Method: match.Method, Conditional: true}
		}
		routes = append(routes, retrymap.Route{Match: match, Layer: layer})
	}
	if routes == nil {
		return []retrymap.Route{{Layer: layer}}
	}
	return routes
}
