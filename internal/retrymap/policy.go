package retrymap

import (
	"strings"
)

// Policy is a routing table from a mesh file.
type Policy struct {
	// Format is the kind of file. Policies of one format are alternatives; formats are separate hops.
	Format string
	Name   string
	Pos    Position
	// Hosts may start or end with "*". Except holds the hosts that another table takes from it.
	Hosts, Except []string
	// GRPCOnly keeps it from other calls.
	GRPCOnly bool
	// Routes are in order of precedence.
	Routes []Route
}

// Route gives the layer for the requests that it matches.
type Route struct {
	Match
	Layer Layer
}

// Match selects requests. The zero value selects all.
type Match struct {
	// Path is a prefix unless Exact is set.
	Path   string
	Exact  bool
	Method string
	// Conditional means that it also tests something that the map cannot know, such as a header.
	Conditional bool
}

// layersFor returns the layers of the routes that may take the call.
func (p Policy) layersFor(call Call) []Layer {
	if call.Kind != CallGRPC && (p.GRPCOnly || call.Kind != CallHTTP && call.Host == "") {
		return nil
	}
	covered := call.goesTo(p.Hosts) && !call.goesTo(p.Except)
	var layers []Layer
	for _, route := range p.Routes {
		if !covered && !route.namesServiceOf(call) {
			continue
		}
		possible, certain := route.takes(call)
		if possible {
			layers = append(layers, route.Layer)
		}
		if certain {
			return layers
		}
	}
	// A proxy refuses a request that no route takes, but a gRPC client sends it with no timeout.
	for i := range layers {
		if layers[i].Tier == TierServiceConfig {
			layers[i].Limit = Forever
		}
	}
	return layers
}

// namesServiceOf stands in for the host of a gRPC call where that is not known.
func (m Match) namesServiceOf(call Call) bool {
	service, _, _ := strings.Cut(strings.TrimPrefix(m.Path, "/"), "/")
	return call.Host == "" && call.Service != "" && service == call.Service
}

func (m Match) takes(call Call) (possible, certain bool) {
	method, path, whole := call.request()
	if m.Method != "" && method != "" && m.Method != method {
		return false, false
	}
	certain = strings.HasPrefix(path, m.Path) || m.Path == "/"
	if m.Exact {
		certain = whole && path == m.Path
	}
	possible = certain || !whole && strings.HasPrefix(m.Path, path)
	return possible, certain && !m.Conditional && (m.Method == "" || method != "")
}

// request returns the call's HTTP method if known, the known start of its path, and whether that is all of it.
func (c Call) request() (method, path string, whole bool) {
	switch {
	case c.Kind == CallSDK:
		return "", "", false
	case c.Kind == CallGRPC && c.Service == "":
		return "POST", "", false
	case c.Kind == CallGRPC:
		return "POST", "/" + c.Service + "/" + c.Method, c.Method != ""
	}
	// Without a scheme the URL starts with a base that is not known, and that may hold a path.
	_, rest, ok := strings.Cut(c.URL, "://")
	if !ok {
		return c.Method, "", false
	}
	rest, _, _ = strings.Cut(rest, "?")
	host, path, hasPath := strings.Cut(rest, "/")
	path, _, open := strings.Cut(path, "{")
	return c.Method, "/" + path, !open && (hasPath || !strings.Contains(host, "{"))
}
