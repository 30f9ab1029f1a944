package sim

import (
	"cmp"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// This file models the status codes of gRPC and Connect.

// codeOf is status.Code.
func (m *machine) codeOf(err *value, depth int) *value {
	if err.kind == null {
		return zeroes[ir.Int]
	}
	var code *value
	if err.kind == choice {
		for _, part := range err.parts {
			code = join(code, m.codeOf(part, depth), reason{id: err.id, cause: err.cause | response})
		}
		return code
	}
	info, ok := extraOf[*errorInfo](err)
	switch {
	case ok && info.protocol.RPC():
		m.sawStatus(false)
		return constant(ir.Int, float64(info.fault.GRPCCode())).tainted(response | status)
	case ok && len(info.wraps) == 1 && !info.vague && depth < mostOptions:
		return m.codeOf(info.wraps[0], depth+1)
	case ok && info.fault != model.Failed && !info.vague && len(info.wraps) == 0 && info.sentinel != "" && ir.Standard(ir.PathOf(info.sentinel)):
		return constant(ir.Int, 2)
	}
	code = opaque(ir.Int, mix(err.id, 131), cmp.Or(err.taint&flows, lost))
	code.lo, code.hi = boolean(err.isNil() == model.No).lo, 16
	return code
}

func statusOf(m *machine, c *call) *value {
	s := m.allocate(ir.Pointer, opaque(ir.Struct, mix(c.args[0].id, 137), c.args[0].taint|lost))
	m.put(s, "·error", c.args[0])
	if len(c.Results) == 1 {
		return s
	}
	if code := m.codeOf(c.args[0], 0); code.settled() {
		return tupleOf(s, boolean(!code.is(2)))
	}
	return tupleOf(s, opaque(ir.Bool, mix(c.args[0].id, 139), c.args[0].taint&flows))
}

func init() {
	code := func(m *machine, c *call) *value { return m.codeOf(c.args[0], 0) }
	define(grpcPath, "Code", code)
	define(grpcPath+"/status", "Code", code)
	define(connectPath, "CodeOf Error.Code", code)
	define(grpcPath+"/status", "FromError Convert", statusOf)
	define(grpcPath+"/internal/status.Status", "Code", func(m *machine, c *call) *value { return m.codeOf(m.get(c.args[0], "·error", ir.Error), 0) })
	define(grpcPath+"/internal/status.Status", "Err", func(m *machine, c *call) *value { return m.get(c.args[0], "·error", ir.Error) })
	define(grpcPath+"/status", "Error Errorf", func(m *machine, c *call) *value {
		info := &errorInfo{vague: true}
		if n, ok := c.args[0].exact(); ok {
			info = &errorInfo{fault: model.Code(int(n)), protocol: known.GRPC}
		}
		return m.newError(info, c.arg(-1).taint&response)
	})
}
