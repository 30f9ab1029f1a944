package lower

import (
	"go/constant"
	"go/types"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
)

const (
	grpcPackage    = "google.golang.org/grpc"
	connectPackage = "connectrpc.com/connect"
)

// signature describes a call by its signature. Generated stubs are recognised here, so their source is never read.
func (p *packager) signature(sig *types.Signature, callee *types.Func) *ir.More {
	key := signatureKey{sig, callee}
	if more, ok := p.signatures[key]; ok {
		return more
	}
	more := &ir.More{Results: p.classes(sig.Results())}
	if callee != nil {
		more.Shape = p.shape(sig, callee)
		if more.Shape >= ir.GRPCUnary && more.Shape <= ir.Unary1to1 {
			more.Service, more.KeyField = p.service(callee), keyField(sig.Params().At(1).Type())
		}
	}
	p.signatures[key] = more
	return more
}

type signatureKey struct {
	sig    *types.Signature
	callee *types.Func
}

func (p *packager) shape(sig *types.Signature, callee *types.Func) ir.Shape {
	params, results := sig.Params(), sig.Results()
	param := func(i int) string { return p.typeName(params.At(i).Type()) }
	if callee.Signature().Recv() == nil {
		return p.constructorShape(sig, callee.Name())
	}
	if params.Len() == 0 && results.Len() == 1 && isGetter(callee) {
		return ir.Getter
	}
	if params.Len() == 0 || results.Len() != 2 || p.class(results.At(1).Type()) != ir.Error {
		return ir.NoShape
	}
	result := p.typeName(results.At(0).Type())
	switch {
	case params.Len() == 1 && param(0) == "*net/http.Request" && result == "*net/http.Response":
		return ir.SendsHTTP
	case param(0) != "context.Context" || params.Len() < 2:
		return ir.NoShape
	case sig.Variadic() && param(params.Len()-1) == "[]"+grpcPackage+".CallOption" && params.Len() <= 3:
		if params.Len() == 3 && strings.HasPrefix(result, "*") {
			return ir.GRPCUnary
		}
		return ir.GRPCStream
	case params.Len() != 2 || !strings.HasPrefix(param(1), "*") || !strings.HasPrefix(result, "*"):
		return ir.NoShape
	case result == "*"+connectPackage+".Response" && strings.HasSuffix(p.typeName(callee.Signature().Recv().Type()), "Client"):
		return ir.ConnectCall
	case ir.PathOf(result) == connectPackage && result != "*"+connectPackage+".Response":
		return ir.NoShape // a stream
	}
	return ir.Unary1to1
}

func (p *packager) constructorShape(sig *types.Signature, name string) ir.Shape {
	params := sig.Params()
	if !strings.HasPrefix(name, "New") || !strings.HasSuffix(name, "Client") || params.Len() == 0 ||
		sig.Results().Len() != 1 || !types.IsInterface(sig.Results().At(0).Type()) {
		return ir.NoShape
	}
	switch first := p.typeName(params.At(0).Type()); {
	case params.Len() == 1 && (first == grpcPackage+".ClientConnInterface" || first == "*"+grpcPackage+".ClientConn"):
		return ir.NewGRPCStub
	case first == connectPackage+".HTTPClient":
		return ir.NewConnectStub
	case params.Len() >= 2 && strings.HasSuffix(p.typeName(params.At(1).Type()), ".HTTPClient") &&
		(strings.HasSuffix(name, "ProtobufClient") || strings.HasSuffix(name, "JSONClient")):
		return ir.NewTwirpStub
	}
	return ir.NoShape
}

// isGetter reports whether a method is GetX of a struct that has a field X.
func isGetter(method *types.Func) bool {
	name, ok := strings.CutPrefix(method.Name(), "Get")
	fields, isStruct := pointee(method.Signature().Recv().Type()).Underlying().(*types.Struct)
	if ok && isStruct {
		for field := range fields.Fields() {
			if field.Name() == name {
				return true
			}
		}
	}
	return false
}

// service returns the name of a stub's service: in full where the generated package has it as a constant.
func (p *packager) service(method *types.Func) string {
	short := strings.TrimSuffix(ir.Base(p.typeName(method.Signature().Recv().Type())), "Client")
	if method.Pkg() == nil {
		return short
	}
	for _, name := range []string{short + "_" + method.Name() + "_FullMethodName", short + method.Name() + "Procedure"} {
		if full, ok := method.Pkg().Scope().Lookup(name).(*types.Const); ok && full.Val().Kind() == constant.String {
			service, _, _ := strings.Cut(strings.TrimPrefix(constant.StringVal(full.Val()), "/"), "/")
			return service
		}
	}
	return short
}
