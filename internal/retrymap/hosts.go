package retrymap

import (
	"net"
	"slices"
	"strings"
)

// goesTo reports whether one of the patterns names the call's host or its gRPC service.
func (c Call) goesTo(patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		switch {
		case pattern == "*" || c.Service != "" && pattern == c.Service:
			return true
		case c.Host != "":
			return hostMatches(hostName(pattern), hostName(c.Host))
		}
		// A Kubernetes service is commonly named after the gRPC service: cart-service for shop.CartService.
		name, _, _ := strings.Cut(hostName(pattern), ".")
		service := c.Service[strings.LastIndex(c.Service, ".")+1:]
		return service != "" && strings.EqualFold(strings.ReplaceAll(name, "-", ""), service)
	})
}

// hostName drops the port, and the scheme of a gRPC target.
func hostName(host string) string {
	host = host[strings.LastIndex(host, "/")+1:]
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.ToLower(strings.TrimSuffix(host, "."))
}

func hostMatches(pattern, host string) bool {
	if suffix, ok := strings.CutPrefix(pattern, "*"); ok {
		// Cluster DNS completes a short name.
		name, namespace := clusterService(host)
		_, wanted := clusterService("x" + suffix)
		inCluster := strings.HasSuffix(suffix, ".svc.cluster.local") && name != ""
		return strings.HasSuffix(host, suffix) || inCluster && (namespace == "" || wanted == "" || wanted == namespace)
	}
	if prefix, ok := strings.CutSuffix(pattern, "*"); ok {
		return strings.HasPrefix(host, prefix)
	}
	name, namespace := clusterService(host)
	wantedName, wantedNamespace := clusterService(pattern)
	return pattern == host || name != "" && name == wantedName && (namespace == "" || wantedNamespace == "" || namespace == wantedNamespace)
}

// clusterService splits name, name.namespace or name.namespace.svc[.domain]. Other hosts give no name.
func clusterService(host string) (name, namespace string) {
	switch labels := strings.Split(host, "."); {
	case len(labels) == 1 || labels[1] == "svc":
		return labels[0], ""
	case len(labels) == 2 || labels[2] == "svc":
		return labels[0], labels[1]
	}
	return "", ""
}
