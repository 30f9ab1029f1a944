package mesh

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/retrylint/retrylint/internal/retrymap"
	"github.com/retrylint/retrylint/internal/serviceconfig"
)

func serviceConfig(v value) retrymap.Policy {
	const title = "gRPC service config"
	policy := retrymap.Policy{Format: "gRPC", Name: title, Hosts: []string{"*"}, GRPCOnly: true}
	config, err := parseServiceConfig(v)
	if err != nil {
		v.failf("%s: %v", title, err)
		return policy
	}
	written := v.field("methodConfig").list()
	for _, entry := range config.Entries {
		name, match := title, retrymap.Match{}
		if entry.Name.Service != "" {
			match = retrymap.Match{Path: "/" + entry.Name.Service + "/" + entry.Name.Method, Exact: entry.Name.Method != ""}
			name += " for " + strings.Trim(match.Path, "/")
		}
		layer := methodLayer(name, written[entry.Index].position(), entry.Method)
		policy.Routes = append(policy.Routes, retrymap.Route{Match: match, Layer: layer})
	}
	// Of the names that fit one call, the longest is the most specific.
	slices.SortStableFunc(policy.Routes, func(a, b retrymap.Route) int { return cmp.Compare(len(b.Path), len(a.Path)) })
	return policy
}

// methodLayer returns the layer that a gRPC client makes of a method's settings.
func methodLayer(name string, pos retrymap.Position, method serviceconfig.Method) retrymap.Layer {
	layer := retrymap.NewLayer(name, retrymap.TierServiceConfig, pos, retrymap.Times(1))
	layer.Waits, layer.Limit = retrymap.Lasting(0), retrymap.Timeout(method.Timeout)
	if retry := method.Retry; retry != nil {
		attempts := int64(min(retry.MaxAttempts, serviceconfig.DefaultAttemptLimit))
		layer.Attempts = retrymap.Times(attempts)
		layer.Waits = retrymap.Backoff(attempts, retry.InitialBackoff, retry.Multiplier, retry.MaxBackoff)
		if waits, ok := layer.Waits.Value(); ok {
			// Jitter adds up to a fifth.
			layer.Waits = layer.Waits.Add(retrymap.Lasting(waits / 5))
		}
		for _, code := range retry.Codes {
			layer.RetriesOn = append(layer.RetriesOn, serviceconfig.CodeName(code))
		}
	}
	return layer
}

func parseServiceConfig(v value) (serviceconfig.Config, error) {
	data, err := json.Marshal(map[string]any{"methodConfig": v.field("methodConfig").plain()})
	if err != nil {
		return serviceconfig.Config{}, err
	}
	return serviceconfig.Parse(data)
}

// plain returns v as values that encoding/json can write.
func (v value) plain() any {
	switch {
	case v.isList():
		items := []any{}
		for _, item := range v.children() {
			items = append(items, item.plain())
		}
		return items
	case v.node.Kind == yaml.MappingNode:
		fields := map[string]any{}
		for _, child := range slices.Backward(v.children()) {
			fields[child.key] = child.plain()
		}
		return fields
	case v.node.Tag == "!!str":
		return v.text()
	}
	var scalar any
	if err := v.node.Decode(&scalar); err != nil {
		v.failf("%s: %v", v.key, err)
	}
	return scalar
}
