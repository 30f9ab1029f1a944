package sim

import (
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
	"github.com/retrylint/retrylint/internal/serviceconfig"
)

// This file models gRPC connections and their options.

// option is the result of a function of gRPC or Connect that has no model of its own, such as a dial option.
type option struct {
	name string
	args []*value
}

// connection is a grpc.ClientConn.
type connection struct {
	target       *value
	at           *model.Place
	interceptors []*value
	// callOptions are the defaults that are meant for interceptors.
	callOptions  []*value
	config       serviceconfig.Config
	attemptLimit float64
	blocking     bool
	// unseen is set if an option that was lost may add a deadline.
	unseen, addsKey bool
	// mayRetry is set if any option is not visible, and wrapsStreams if interceptors, which are not followed, see its streams.
	mayRetry, wrapsStreams bool
}

func rpcOption(m *machine, c *call) *value {
	if result, ok := m.callByShape(c.arg(0), c); ok {
		return result
	}
	if len(c.Results) != 1 || c.Results[0] != ir.Interface && c.Results[0] != ir.Func {
		return m.callOpaque(m.code(c.name), c)
	}
	m.checkLimitsOf(c)
	v := opaque(c.Results[0], mix(m.here().ID, hashText(c.name)), 0)
	v.filled, v.extra = true, option{ir.Base(c.name), c.args}
	return v
}

func (conn *connection) configure(v *value) {
	present, there := presence(v, ir.Interface)
	for _, alternative := range present.options() {
		o, ok := extraOf[option](alternative)
		if !ok {
			conn.unseen = conn.unseen || !alternative.has(outside) || alternative.has(lost)
			conn.mayRetry = true
			continue
		}
		optional := func(v *value) *value {
			if there.is(1) && present.kind != choice {
				return v
			}
			return join(v, missing, reason{})
		}
		switch o.name {
		case "WithUnaryInterceptor":
			conn.interceptors[0] = optional(o.args[0])
		case "WithChainUnaryInterceptor":
			conn.unseen = conn.unseen || !o.args[0].only().exactList()
			for _, interceptor := range o.args[0].only().parts {
				conn.interceptors = append(conn.interceptors, optional(interceptor))
			}
		case "WithDefaultServiceConfig":
			config, err := serviceconfig.Parse([]byte(o.args[0].text))
			conn.config, conn.unseen = config, conn.unseen || err != nil && !o.args[0].settled()
		case "WithDefaultCallOptions":
			for _, callOption := range o.args[0].only().parts {
				if _, ofGRPC := extraOf[option](callOption); !ofGRPC {
					conn.callOptions = append(conn.callOptions, optional(callOption))
				}
			}
		case "WithStreamInterceptor", "WithChainStreamInterceptor":
			conn.wrapsStreams = true
		case "WithDisableRetry":
			conn.attemptLimit = 1
		case "WithMaxCallAttempts":
			if n, ok := o.args[0].exact(); ok && n >= 2 && conn.attemptLimit != 1 {
				conn.attemptLimit = n
			}
		case "WithBlock", "WithReturnConnectionError":
			conn.blocking = there.is(1)
		}
	}
}

func dialGRPC(m *machine, c *call) *value {
	conn := &connection{target: c.arg(-2), at: m.here(), interceptors: []*value{missing}, attemptLimit: serviceconfig.DefaultAttemptLimit}
	options, all := variadic(c)
	conn.unseen = !all && (c.arg(-1).has(lost) || !c.arg(-1).has(outside))
	conn.mayRetry = !all
	timed := !all
	for _, v := range options {
		conn.configure(v)
		o, _ := extraOf[option](v)
		timed = timed || o.name == "WithTimeout"
	}
	v := opaque(ir.Pointer, mix(m.fingerprint(conn.target, 1), conn.at.ID), conn.target.taint&moved)
	v.filled, v.extra = true, conn
	if !conn.blocking || strings.HasSuffix(c.name, "NewClient") {
		return tupleOf(v, m.guessError(c.to(c.name, nil), nil, 0, 0))
	}
	dial := &model.Call{Protocol: known.Dial, Method: ir.Base(c.name), URL: conn.target.text, Target: v.id, Blocking: true, Limit: model.No}
	if timed {
		dial.Limit = model.Unknown
	}
	return tupleOf(v, m.send(dial, m.contextAmong(c.args)).err)
}

// interceptsWithDeadline reports whether a connection that is not visible may have an interceptor that adds a deadline:
// the user's code in sight has one, or a dependency does that the call goes through.
func (m *machine) interceptsWithDeadline() bool {
	packages := m.ownPackages()
	for f := m.frame; f != nil; f = f.parent {
		if f.code.pkg.Dependency && (f.parent == nil || f.parent.code.pkg != f.code.pkg) {
			packages = append(packages, m.library.Beside(f.code.path)...)
		}
	}
	return slices.ContainsFunc(packages, func(pkg *ir.Package) bool {
		return slices.ContainsFunc(pkg.Functions, func(fn *ir.Function) bool { return fn.Is(ir.SetsCallDeadline) })
	})
}

func init() {
	define(grpcPath, "Dial DialContext NewClient", dialGRPC)
}
