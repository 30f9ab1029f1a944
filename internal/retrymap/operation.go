// Package retrymap works out how many requests an operation can send and for how long, from the
// retry layers between an entry point and a remote call. Package render prints the result.
package retrymap

import (
	"cmp"
	"fmt"
	"strings"
)

// Operation is one way from an entry point to a remote call.
type Operation struct {
	Entry Entry
	Call  Call
	Stack
}

// Position is a place in a source or mesh file. It is zero for a declared layer.
type Position struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// String returns file:line, or nothing for the zero Position.
func (p Position) String() string {
	if p.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

func (p Position) compare(other Position) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line))
}

// EntryKind tells how work reaches an entry point.
type EntryKind string

// The kinds of entry point.
const (
	EntryHTTP     EntryKind = "http"
	EntryGRPC     EntryKind = "grpc"
	EntryConsumer EntryKind = "consumer"
	EntryMain     EntryKind = "main"
	EntryExported EntryKind = "exported"
)

// Entry is where an operation starts.
type Entry struct {
	Kind EntryKind `json:"kind"`
	// Name is what people call it: a route such as "POST /payouts", or a short function name.
	Name string `json:"name"`
	// Func is its function as settings spell it: example.com/app/worker.Worker.Pay.
	Func string   `json:"func,omitempty"`
	Pos  Position `json:"position,omitzero"`
}

// CallKind tells what a remote call speaks.
type CallKind string

// The kinds of remote call. CallSDK is any other client, such as a cloud SDK's or Redis's.
const (
	CallHTTP CallKind = "http"
	CallGRPC CallKind = "grpc"
	CallSDK  CallKind = "sdk"
	// CallUnseen stands for the calls in code that was not followed.
	CallUnseen CallKind = "unseen"
)

// Call is a remote call. A part that is not known is empty.
type Call struct {
	Kind CallKind `json:"kind"`
	// Method is the HTTP method, the gRPC method or the SDK's function.
	Method string `json:"method,omitempty"`
	// URL has braces for each part that is not constant: https://pay.internal/payouts/{}.
	URL string `json:"url,omitempty"`
	// Host may have a port, or be a gRPC target.
	Host string `json:"host,omitempty"`
	// Service is the gRPC service with its proto package.
	Service string   `json:"service,omitempty"`
	Pos     Position `json:"position,omitzero"`
}

// String describes the call in a few words.
func (c Call) String() string {
	switch c.Kind {
	case CallGRPC:
		return "gRPC " + strings.TrimPrefix(c.Service+"/"+c.Method, "/")
	case CallHTTP:
		return strings.TrimSpace(cmp.Or(c.Method, "HTTP") + " " + cmp.Or(c.URL, c.Host))
	case CallUnseen:
		return "calls that are not listed"
	default:
		return c.Method
	}
}

// Tier tells where a layer runs.
type Tier string

// The tiers, outermost first.
const (
	// TierAround runs the entry point again, as a queue's redelivery does.
	TierAround Tier = "around"
	TierCode   Tier = "code"
	// TierUnseen is code that is not visible, and so may or may not retry.
	TierUnseen Tier = "unseen"
	// TierServiceConfig is a gRPC service config, in source or in a file. A call has one at most.
	TierServiceConfig Tier = "service-config"
	TierProxy         Tier = "proxy"
)

// Layer is something that repeats what lies inside it.
type Layer struct {
	Name string   `json:"name"`
	Tier Tier     `json:"tier"`
	Pos  Position `json:"position,omitzero"`
	// Attempts counts the first one.
	Attempts Count `json:"attempts"`
	// RetriesOn names the failures that it repeats, if they are known.
	RetriesOn []string `json:"retriesOn,omitempty"`
	// Waits is the total of all waits between its attempts.
	Waits Duration `json:"waits"`
	// PerAttempt ends each attempt.
	PerAttempt Duration `json:"perAttemptTimeout"`
	// Limit ends the whole layer, attempt in flight included.
	Limit Duration `json:"timeLimit"`
	// StopAfter is the latest time at which an attempt starts. It does not end one in flight.
	StopAfter Duration `json:"stopAfter"`
	// UninterruptedWait is the longest of its waits that the end of the context does not cut short.
	UninterruptedWait Duration `json:"uninterruptedWait"`
	// IgnoresContext means that it makes all such waits, and not just one, after a deadline outside it has passed.
	IgnoresContext bool `json:"ignoresContext,omitempty"`
}

// NewLayer returns a layer with unknown waits and no time limits.
func NewLayer(name string, tier Tier, pos Position, attempts Count) Layer {
	return Layer{
		Name: name, Tier: tier, Pos: pos, Attempts: attempts,
		PerAttempt: Forever, Limit: Forever, StopAfter: Forever, UninterruptedWait: Lasting(0),
	}
}

// Deadline is a context's deadline or a client's timeout that is in force for the call.
type Deadline struct {
	// Name tells what sets it: "context.WithTimeout", "the client's timeout", "the caller's context".
	Name    string   `json:"name"`
	Pos     Position `json:"position,omitzero"`
	Timeout Duration `json:"timeout"`
	// Depth is the number of layers outside it, each attempt of which starts it anew.
	Depth int `json:"depth"`
}

// Safety tells whether sending a call twice does no harm.
type Safety string

// The verdicts on a repeat.
const (
	Safe          Safety = "safe"
	Unsafe        Safety = "unsafe"
	SafetyUnknown Safety = "unknown"
)

// Repeat is the verdict on sending a call again.
type Repeat struct {
	Safety Safety `json:"safety"`
	Why    string `json:"why,omitempty"`
	// KeyPerRun means that the call is safe through a key which each run of the entry point makes anew.
	KeyPerRun bool `json:"-"`
}

// Stack is what lies between an entry point and a call.
type Stack struct {
	// Layers and Deadlines are outermost first.
	Layers    []Layer    `json:"layers,omitempty"`
	Deadlines []Deadline `json:"deadlines,omitempty"`
	Repeat    Repeat     `json:"repeat"`
}
