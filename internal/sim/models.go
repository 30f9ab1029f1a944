package sim

import (
	"go/token"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
)

const (
	add  = token.ADD
	less = token.LSS
)

// natives holds the models of library functions by qualified name. Each lib_ file adds those of its library.
var natives = map[string]native{}

// define registers one model for several members of a package or type.
func define(owner, members string, model native) {
	for member := range strings.FieldsSeq(members) {
		natives[owner+"."+member] = model
	}
}

// returnsArg models a function that returns one of its arguments.
func returnsArg(i int) native { return func(_ *machine, c *call) *value { return c.arg(i) } }

func returns(v *value) native { return func(*machine, *call) *value { return v } }

// succeeds returns the results of a call that works: the given ones, then a nil error.
func succeeds(c *call, results ...*value) *value {
	if returnsError(c.Results) {
		results = append(results, nilError)
	}
	if len(results) == 1 {
		return results[0]
	}
	return tupleOf(results...)
}

// model returns what stands in for a function's source: a declaration in the settings, or a library's model.
func (p *Program) model(c *code) native {
	if declared := p.declared(c); declared != nil {
		return declared
	}
	if model := natives[c.name]; model != nil {
		return model
	}
	if protocol := known.Remote[c.name]; protocol != "" {
		return func(m *machine, c *call) *value { return m.plainCall(c, protocol, c.arg(0)) }
	}
	switch {
	case known.IsGoogleCall(c.path, c.name):
		return googleCall
	case known.Under(c.path, known.Resty...):
		return restyFallback
	case known.Under(c.path, "math/rand", "crypto/rand"):
		return drawRandom
	case known.Under(c.path, failsafePath):
		return failsafeCall
	case c.path == "sync/atomic":
		return atomicCall
	case known.Under(c.path, grpcPath, connectPath) && c.fn == nil:
		return rpcOption
	}
	return nil
}

// variadic returns the elements of a call's last argument, and whether those are all.
func variadic(c *call) ([]*value, bool) {
	last := c.arg(-1).only()
	if last.kind == list || last.kind == null {
		return last.parts, last.exactList()
	}
	return nil, false
}

// callByShape makes the call that a signature shows, if it shows one.
func (m *machine) callByShape(receiver *value, c *call) (*value, bool) {
	if c.More == nil {
		return nil, false
	}
	switch c.Shape {
	case ir.SendsHTTP:
		return m.sendRequest(c.arg(-1), unknownClient), true
	case ir.GRPCUnary, ir.GRPCStream, ir.ConnectCall:
		return m.callStub(receiver, c), true
	case ir.NewGRPCStub, ir.NewConnectStub, ir.NewTwirpStub:
		return m.newStub(c), true
	}
	return nil, false
}

// invokeModel calls a method of a value that a model has made.
func (m *machine) invokeModel(c *call) (*value, bool) {
	switch extra := c.args[0].extra.(type) {
	case *stub:
		if c.Shape != ir.NoShape {
			return m.callStub(c.args[0], c), true
		}
	case *connection:
		if model := natives[grpcPath+".ClientConn."+ir.Base(c.name)]; model != nil {
			return model(m, c), true
		}
	case *errorInfo:
		return m.errorMethod(extra, c), true
	case *sdkClient:
		return m.callSDK(extra.sdk, c), true
	case serverStream:
		if ir.Base(c.name) == "Context" {
			return extra.ctx.value(), true
		}
	case clientStream:
		return m.useStream(extra, c), true
	case tokenSource:
		return m.fetchToken(extra.ctx, c), true
	case handle:
		return m.continueCall(c)
	case promised:
		if c.Shape == ir.SendsHTTP {
			return m.sendRequest(c.arg(-1), extra.client()), true
		}
	}
	if sdk := known.SDKOf(ir.PathOf(c.name)); sdk != nil {
		return m.callSDK(sdk, c), true
	}
	return nil, false
}
