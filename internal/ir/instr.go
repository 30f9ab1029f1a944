package ir

import "go/token"

// Instr is one step of a function. What Name, Type and Index hold depends on Op.
type Instr struct {
	Op    Op
	Class Class // of the result; for an address, of what it points to
	Mode  Mode
	Dst   Operand
	Index int32
	// Line counts from the first line of the function.
	Line       int32
	Args       []Operand
	Name, Type string
	More       *More

	pos token.Pos
}

// Pos is the instruction's position, if it belongs to the package under analysis.
func (in *Instr) Pos() token.Pos { return in.pos }

// SetPos records the instruction's position. It is never stored.
func (in *Instr) SetPos(pos token.Pos) { in.pos = pos }

// Op is an operation.
type Op uint8

// The operations follow those of go/ssa.
const (
	Unknown   Op = iota
	Alloc        // Type; Index is 1 for a new struct
	Load         // address
	Store        // address, value
	FieldAddr    // pointer; Name of struct Type
	FieldOf      // struct; Name of struct Type
	IndexAddr    // array pointer or slice, index
	IndexOf      // array or string, index
	Lookup       // map, key; Index is 1 for the comma-ok form; Class is the element's
	MapUpdate    // map, key, value
	Make         // a map or channel, or a slice of the given length
	Reslice      // operand, then low and high if given; Index is an array's length
	Binary       // x, y; Index is the token
	Unary        // x; Index is the token
	Convert      // x; Type is the target
	Boxing       // x; Type is the concrete type
	Assert       // x; Type, with More.Names for an interface; Index is 1 for the comma-ok form
	Extract      // tuple; Index
	MakeFunc     // the captured variables of function Name
	Bind         // receiver of method Name, or of method More.Names[0] of an interface
	Call         // the arguments of function Name
	Invoke       // receiver and arguments of method Name of interface Type
	CallValue    // func value and arguments
	Builtin      // the arguments of builtin Name
	RunDefers
	Send    // channel, value
	Receive // channel; Index is 1 for the comma-ok form
	Select  // a channel and a value for each arm; More.Results is 0 for a send; Index is 1 if it blocks
	Range   // map or string
	Next    // iterator; More.Results
	Jump
	If // condition
	Return
	Panic
)

// Mode says when a call runs.
type Mode uint8

// The modes of a call.
const (
	Direct Mode = iota
	Go
	Defer
)

// More holds what only calls and a few other instructions need.
type More struct {
	Results []Class
	Names   []string
	Shape   Shape
	// Service is the RPC service that a stub belongs to, and KeyField its request's idempotency key.
	Service, KeyField string
}

// Shape is what a signature shows about a function whose source may be unknown.
type Shape uint8

// The shapes.
const (
	NoShape     Shape = iota
	SendsHTTP         // func(*http.Request) (*http.Response, error)
	GRPCUnary         // a method of a gRPC stub
	GRPCStream        // likewise, returning a stream
	ConnectCall       // a unary method of a Connect stub
	Unary1to1         // func(ctx, *Request) (*Response, error)
	NewGRPCStub
	NewConnectStub
	NewTwirpStub
	Getter // of a generated message
)
