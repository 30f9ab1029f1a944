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
		layer := retrymap.ServiceConfigLayer(name, written[entry.Index].position(), entry.Method, serviceconfig.DefaultAttemptLimit)
		policy.Routes = append(policy.Routes, retrymap.Route{Match: match, Layer: layer})
	}
	// Of the names that fit one call, the longest is the most specific.
	slices.SortStableFunc(policy.Routes, func(a, b retrymap.Route) int { return cmp.Compare(len(b.Path), len(a.Path)) })
	return policy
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
