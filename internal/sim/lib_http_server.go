package sim

import (
	"cmp"
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// This file models the requests that handlers are given.

// receivedRequest returns the request that a function was given.
func (m *machine) receivedRequest(c *code, request *value, handler bool) *value {
	origin := model.Parameter
	if handler && m.servesWithoutDeadline(c.pkg) {
		origin = model.Served
	} else if !handler && !c.fn.Is(ir.Exported|ir.Closure) {
		origin = model.Untraced // it may be one that the package sends, with no context; the callers show which
	}
	request.filled = true
	m.put(request, requestContext, m.newContext(origin).value())
	// A function that is given a request and answers with no response is on the server's side.
	if handler || !slices.Contains(c.fn.Results, ir.Pointer) {
		m.put(m.get(request, "Header", ir.Map), "·received", yes)
	}
	return request
}

// servesWithoutDeadline reports whether a package starts an HTTP server, and nothing in sight limits its requests.
func (p *Program) servesWithoutDeadline(pkg *ir.Package) bool {
	served, ok := p.served[pkg]
	if !ok {
		limits := func(pkg *ir.Package) bool {
			return slices.ContainsFunc(pkg.Calls, func(name string) bool { return known.TimeoutMiddleware[name] }) ||
				slices.ContainsFunc(pkg.Functions, func(fn *ir.Function) bool { return fn.Is(ir.SetsRequestDeadline) })
		}
		served = slices.ContainsFunc(pkg.Calls, func(name string) bool { return known.Servers[name] }) &&
			!limits(pkg) && !slices.ContainsFunc(p.library.Own(), limits)
		p.served[pkg] = served
	}
	return served
}

// servedBy marks the context object of a web framework, and serverStream a gRPC handler's stream.
type (
	servedBy     struct{ request *value }
	serverStream struct{ ctx *contextNode }
)

func init() {
	define(known.Gin+".Context", "GetHeader", func(m *machine, c *call) *value {
		return headerGet(m, c.to(c.name, []*value{m.get(m.get(c.args[0], "Request", ir.Pointer), "Header", ir.Map), c.args[1]}))
	})
	request := func(_ *machine, c *call) *value {
		served, _ := c.args[0].extra.(servedBy)
		return cmp.Or(served.request, opaque(ir.Pointer, mix(c.args[0].id, 71), outside))
	}
	define(known.Echo4, "Context.Request", request)
	define(known.Echo5, "Context.Request", request)
	define("net/http.Handler", "ServeHTTP", func(m *machine, c *call) *value {
		defer m.set(m.sawDone, yes) // what a middleware does afterwards, it does whether or not the client is still there
		return m.callUnknown(c.args[0], c)
	})
	// The server no longer watches a connection that it has given up, so the request's context tells nothing.
	hijack := func(m *machine, c *call) *value {
		m.set(m.sawDone, yes)
		return m.results(c, m.tick(), lost)
	}
	for _, name := range known.Hijackers {
		natives[name] = hijack
	}
	define("net/http.Server", "Shutdown", func(m *machine, c *call) *value {
		if m.probe == nil && m.made == nil {
			if expiry := m.expiry(m.context(c.args[1])); expiry != nil {
				m.out.Calls = append(m.out.Calls, &model.Call{At: m.here(), Method: "Shutdown", Context: &m.context(c.args[1]).Context, Expired: expiry})
			}
			m.handOver(c.args[1])
		}
		return m.results(c, m.tick(), lost)
	})
}
