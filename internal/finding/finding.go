// Package finding defines what a rule reports, and the rules' names.
package finding

import "go/token"

// Finding is one mistake in the package under analysis.
type Finding struct {
	Rule    string
	Pos     token.Pos
	Message string
	// Steps are the proof, in reading order. All lie in the same package.
	Steps []Step
	Cure  Cure
}

// Step is one place that a proof passes through.
type Step struct {
	Pos     token.Pos
	Message string
}

// Cure names a mechanical repair that may apply. Whether it does is decided from the syntax.
type Cure struct {
	Kind CureKind
	// Pos is the start of the call that the repair changes, or the operator for CurePower.
	Pos token.Pos
}

// CureKind is a kind of mechanical repair.
type CureKind int

// The repairs, each with what Cure.Pos points at.
const (
	NoCure          CureKind = iota
	CurePassContext          // context.Background, context.TODO or http.NewRequest
	CureWait                 // time.Sleep, which should watch the context
	CureHoistKey             // the call that makes a new key in each attempt
	CureJitter               // time.Sleep, time.After or time.NewTimer
	CurePower                // the ^ of 2 ^ n
)
