// Package model holds what running a function's summary has shown: its remote calls, their contexts, and how
// each retry behaves under each failure. Package sim fills it in and the rules judge it.
package model

import (
	"iter"
	"slices"

	"github.com/retrylint/retrylint/internal/ir"
)

// Frame is one activation of a function.
type Frame struct {
	Func *ir.Function
	// Caller is nil for the function where the run began.
	Caller *Place
	Entry  Entry
	// Hand is the caller's context that the function has at hand, if any.
	Hand *Context
	// Joined is set for a goroutine that its spawner waits for.
	Joined bool
	Depth  int
	ID     uint64
}

// Entry says how a frame relates to its caller.
type Entry uint8

// The ways into a frame.
const (
	Called   Entry = iota
	Deferred       // runs as its caller returns
	Spawned        // runs in a goroutine
	Shared         // runs once on behalf of many callers
	Detached       // was handed on or stored, and runs at some other time
)

// Place is an instruction, with the calls that led to it.
type Place struct {
	*Frame
	Instr *ir.Instr
	// OnError is set in a branch that handles an error.
	OnError bool
	// AfterDone is set if a path to here has seen that some context is done.
	AfterDone bool
	// ID is the same whenever the same calls lead to the same instruction.
	ID uint64
}

// Outward yields the place and then each call that led to it.
func (p *Place) Outward() iter.Seq[*Place] {
	return func(yield func(*Place) bool) {
		for step := p; step != nil && yield(step); {
			step = step.Caller
		}
	}
}

// OutTo is Outward up to and including a frame. With nil it goes all the way.
func (p *Place) OutTo(outermost *Frame) iter.Seq[*Place] {
	return func(yield func(*Place) bool) {
		for step := range p.Outward() {
			if !yield(step) || step.Frame == outermost {
				return
			}
		}
	}
}

// Inward returns the calls that led to the place, outermost first, and then the place.
func (p *Place) Inward() []*Place {
	places := slices.Collect(p.Outward())
	slices.Reverse(places)
	return places
}

// Waited yields the place and each call that waits for it to finish.
func (p *Place) Waited() iter.Seq[*Place] {
	return func(yield func(*Place) bool) {
		for step := range p.Outward() {
			if !yield(step) || step.Entry >= Shared || step.Entry == Spawned && !step.Joined {
				return
			}
		}
	}
}

// AtHand returns the nearest waiting call whose function has a caller's context at hand, or nil.
func (p *Place) AtHand() *Place {
	for step := range p.Waited() {
		if step.Hand != nil {
			return step
		}
	}
	return nil
}

// Within reports whether the place is in the frame or in something that the frame called.
func (p *Place) Within(frame *Frame) bool {
	for step := range p.Outward() {
		if step.Frame.ID == frame.ID {
			return true
		}
	}
	return false
}
