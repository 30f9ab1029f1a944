package mesh

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/retrylint/retrylint/internal/retrymap"
)

const (
	envoyRouteTimeout = 15 * time.Second
	envoyBaseInterval = 25 * time.Millisecond
)

// envoyRetries is an Envoy retry policy, which is also what Istio's become.
type envoyRetries struct {
	// count does not include the first try.
	count  int64
	on     string
	perTry time.Duration
	// ceiling is 0 for the default, ten times base.
	base, ceiling time.Duration
}

func (e envoyRetries) layer(name string, pos retrymap.Position, limit retrymap.Duration) retrymap.Layer {
	layer := retrymap.NewLayer(name, retrymap.TierProxy, pos, retrymap.Times(e.count+1))
	layer.RetriesOn = strings.Fields(strings.ReplaceAll(e.on, ",", " "))
	layer.PerAttempt, layer.Limit = retrymap.Timeout(e.perTry), limit
	// Wait n is below (2^n - 1) times the base, which never grows more than threefold.
	layer.Waits = retrymap.Backoff(e.count+1, e.base, 3, cmp.Or(e.ceiling, max(e.base, 10*e.base)))
	return layer
}

// addEnvoy adds a policy for each virtual host of a route configuration.
func (r *reader) addEnvoy(config value) {
	var policies []retrymap.Policy
	hosts := config.field("virtualHosts").list()
	for _, host := range hosts {
		policies = append(policies, virtualHost(host))
	}
	// Envoy allows one virtual host for "*", which gets what the others leave.
	fallback := slices.IndexFunc(policies, func(p retrymap.Policy) bool { return slices.Contains(p.Hosts, "*") })
	for i, policy := range policies {
		if fallback >= 0 && i != fallback {
			policies[fallback].Except = append(policies[fallback].Except, policy.Hosts...)
		}
	}
	for i, policy := range policies {
		r.add(hosts[i], policy)
	}
}

func virtualHost(host value) retrymap.Policy {
	policy := retrymap.Policy{
		Format: "Envoy",
		Name:   strings.TrimSpace("Envoy virtual host " + host.field("name").text()),
		Hosts:  host.field("domains").texts(),
	}
	inherited := host.field("retryPolicy")
	for _, route := range host.field("routes").list() {
		layer := envoyRetries{}.layer(policy.Name, route.position(), retrymap.Forever)
		if action := route.field("route"); action.present() {
			retries := action.field("retryPolicy")
			if !retries.present() {
				if retries = inherited; !inherited.reusable() {
					break
				}
			}
			limit := retrymap.Timeout(action.field("timeout").duration(envoyRouteTimeout))
			layer = envoyPolicy(retries).layer(policy.Name, route.position(), limit)
			if retries.field("rateLimitedRetryBackOff").present() {
				// The server chooses the waits.
				layer.Waits = retrymap.Duration{}
			}
		}
		policy.Routes = append(policy.Routes, retrymap.Route{Match: envoyMatch(route.field("match")), Layer: layer})
	}
	return policy
}

func envoyPolicy(v value) envoyRetries {
	backoff := v.field("retryBackOff")
	policy := envoyRetries{
		count:   v.field("numRetries").number(1),
		on:      v.field("retryOn").text(),
		perTry:  v.field("perTryTimeout").duration(0),
		base:    backoff.field("baseInterval").duration(envoyBaseInterval),
		ceiling: backoff.field("maxInterval").duration(0),
	}
	if policy.on == "" {
		policy.count = 0
	}
	return policy
}

func envoyMatch(m value) retrymap.Match {
	if m.field("caseSensitive").isBool(false) {
		return retrymap.Match{Conditional: true}
	}
	return retrymap.Match{
		Path:        cmp.Or(m.field("path").text(), m.field("prefix").text(), m.field("pathSeparatedPrefix").text()),
		Exact:       m.field("path").present(),
		Conditional: m.hasKeysBut("path", "prefix", "caseSensitive"),
	}
}
