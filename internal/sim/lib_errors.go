package sim

import (
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// errorInfo is an error that a model made: a remote call's, a sentinel, or one that wraps others.
type errorInfo struct {
	fault    model.Fault
	protocol known.Protocol
	sentinel string
	wraps    []*value
	// vague is set if unseen code made it, and may or may not have kept what it wraps.
	vague bool
}

func (m *machine) newError(info *errorInfo, t taint) *value {
	id := mix(m.here().ID, 89)
	for _, cause := range info.wraps {
		id, t = mix(id, cause.id), t|cause.taint&flows
	}
	return &value{class: ir.Error, filled: true, id: id, taint: t &^ (outside | lost | counter | unstable), extra: info}
}

// distinctError reports whether an error is certainly not any other that has a different identity.
func distinctError(v *value) bool {
	info, ok := v.extra.(*errorInfo)
	return v.kind == boxed || ok && info.fault != model.Failed
}

// hasFailed reports whether an error is that of a remote call.
func hasFailed(v *value) bool {
	info, ok := v.extra.(*errorInfo)
	return ok && info.fault != model.Success
}

// meansEmpty reports whether an error says only that there is nothing to give.
func meansEmpty(v *value) bool {
	info, ok := v.extra.(*errorInfo)
	return ok && known.Ends[info.sentinel] || v.kind == boxed && v.parts[0].text == known.RedisNil
}

func (e *errorInfo) overNetwork() bool {
	return e.fault != model.Success && (e.protocol == known.HTTP || e.protocol == known.Dial)
}

// is says whether the error has an asserted type.
func (e *errorInfo) is(want assertion) model.Answer {
	has := func(methods ...string) bool {
		return !slices.ContainsFunc(want.methods, func(method string) bool { return method != "Error" && !slices.Contains(methods, method) })
	}
	switch {
	case want.isInterface && has():
		return model.Yes
	case e.fault == model.Failed && e.protocol != known.Assumed && known.IsRetryLibrary(ir.PathOf(want.typeName)):
		return model.No // a client does not mark its errors for a retry library
	case e.fault == model.Failed || e.vague:
		return model.Unknown
	case e.protocol == known.Twirp:
		return answer(want.typeName == twirpError)
	case e.protocol.RPC():
		return answer(want.isInterface && has("GRPCStatus") || want.typeName == "*"+connectPath+".Error")
	case !e.overNetwork():
		return answer(want.isInterface && (len(e.wraps) > 0 && has("Unwrap") || e.sentinel == "context.DeadlineExceeded" && has("Timeout", "Temporary")))
	case want.isInterface:
		return answer(has("Timeout", "Temporary", "Unwrap"))
	}
	return answer(want.typeName == "*net/url.Error" && e.protocol == known.HTTP || want.typeName == "*net.OpError" && e.protocol == known.Dial)
}

// errorAs returns a remote call's error as one of the types that it has.
func (m *machine) errorAs(v *value, info *errorInfo, want assertion) *value {
	found := v.copy()
	if found.class = want.class; want.isInterface || !info.overNetwork() {
		return found
	}
	m.put(found, "Err", m.below(v, info))
	if want.typeName == "*net.OpError" && info.fault == model.Refused {
		m.put(found, "Op", literal("dial"))
	}
	return found
}

// below returns the error that a network error wraps: a url.Error holds that of the dial or the connection.
func (m *machine) below(v *value, info *errorInfo) *value {
	inner := v.copy()
	inner.id = mix(v.id, 97)
	switch {
	case info.fault == model.Cancelled:
		return m.sentinel("context.Canceled").tainted(response)
	case info.fault == model.TimedOut:
		return m.sentinel("context.DeadlineExceeded").tainted(response)
	case info.fault == model.Dropped:
		return m.sentinel("io.EOF").tainted(response)
	case info.protocol == known.HTTP:
		inner.extra = &errorInfo{fault: info.fault, protocol: known.Dial}
	default:
		inner.extra = &errorInfo{sentinel: "syscall.Errno"}
	}
	return inner
}

func (m *machine) errorMethod(info *errorInfo, c *call) *value {
	v := c.args[0]
	switch method := ir.Base(c.name); {
	case method == "Error":
		return m.errorText(v, info)
	case method == "Code" && info.protocol == known.Twirp:
		// Twirp's codes are strings, so the model cannot tell which of them the code singles out.
		m.probe.sawStatus(info.fault.Permanent())
		return literal(twirpCodes[info.fault.GRPCCode()]).tainted(response | status)
	case method == "Unwrap" && len(c.Results) == 1 && c.Results[0] == ir.Error:
		if causes := m.unwrap(v); len(causes) > 0 {
			return causes[0]
		}
		return nilError
	case (method == "Timeout" || method == "Temporary") && info.fault != model.Failed && !info.vague:
		m.probe.classified()
		timedOut := info.fault == model.TimedOut || info.sentinel == "context.DeadlineExceeded"
		m.probe.named(timedOut && method == "Timeout")
		return boolean(timedOut)
	}
	m.probe.classified()
	return m.results(c, mix(v.id, hashText(c.name)), v.taint)
}

const twirpError = "github.com/twitchtv/twirp.Error"

// twirpCodes holds Twirp's name for each code of gRPC.
var twirpCodes = [...]string{"", "canceled", "unknown", "invalid_argument", "deadline_exceeded", "not_found", "already_exists",
	"permission_denied", "resource_exhausted", "failed_precondition", "aborted", "out_of_range", "unimplemented", "internal",
	"unavailable", "data_loss", "unauthenticated"}

// networkMessages are what Go prints for each failure, so that code which matches on the text can be followed.
var networkMessages = map[model.Fault]string{
	model.Refused:   "dial tcp: connect: connection refused",
	model.Dropped:   "read: connection reset by peer: EOF",
	model.TimedOut:  "i/o timeout: context deadline exceeded",
	model.Cancelled: "context canceled",
}

func (m *machine) errorText(v *value, info *errorInfo) *value {
	message := opaque(ir.String, mix(v.id, 101), v.taint)
	if m.probe.failing() {
		message.taint |= response // however the error was made, the probed call is all that fails
	}
	if message.filled = true; info.overNetwork() {
		message.extra = networkMessage(networkMessages[info.fault])
	}
	return message
}

type networkMessage string

// unwrap returns the errors that one wraps directly.
func (m *machine) unwrap(v *value) []*value {
	if info, ok := v.extra.(*errorInfo); ok {
		if info.overNetwork() || info.fault == model.Cancelled && !info.protocol.RPC() {
			return []*value{m.below(v, info)}
		}
		return info.wraps
	}
	if v.kind == boxed && ir.Standard(ir.PathOf(v.text)) && v.parts[0].kind == pointer && v.parts[0].cell.find("Err") != nil {
		return []*value{m.get(v.parts[0], "Err", ir.Error)}
	}
	if v.kind != boxed || m.hasMethod(v.text, "Unwrap", 0) != model.Yes {
		return nil
	}
	cause := m.applyMethod("error.Unwrap", &ir.More{Results: errorResult}, v)
	switch {
	case cause == nil:
		return nil
	case cause.kind == list:
		return cause.parts
	}
	return []*value{cause}
}

// search applies a test along an error's chain, as errors.Is and errors.As do.
func (m *machine) search(v *value, depth int, match func(*value) *value) *value {
	why := reason{id: v.id, cause: v.cause | v.taint&response, hint: v.hint}
	unsure := opaque(ir.Bool, mix(v.id, 103), v.taint&flows)
	switch {
	case v.kind == null || v.kind == absent:
		return no
	case v.kind == choice:
		var found *value
		for _, part := range v.parts {
			found = join(found, m.search(part, depth, match), why)
		}
		return found
	case depth > mostOptions:
		return unsure
	}
	found := match(v)
	for _, cause := range m.unwrap(v) {
		if found.is(1) {
			break
		}
		deeper := m.search(cause, depth+1, match)
		if info, ok := v.extra.(*errorInfo); ok && info.vague && deeper.is(1) {
			deeper = unsure
		}
		if !deeper.is(0) {
			found = deeper
		}
	}
	return found
}

func errorsIs(m *machine, c *call) *value {
	err, target := c.args[0], c.args[1]
	wanted, _ := target.extra.(*errorInfo)
	if m.probe.failing() && err.has(lost) {
		err = err.tainted(response) // however the error came here, the probed call is all that fails
	}
	if err.has(response) {
		m.probe.classifiedBy(wanted == nil || wanted.sentinel != "context.Canceled" && ir.Standard(ir.PathOf(wanted.sentinel)))
	}
	if p := m.probe; p != nil && m.frame == p.loop.frame && wanted != nil && m.Package(wanted.sentinel) != nil {
		p.sentinels = true
	}
	found := m.search(err, 0, func(v *value) *value {
		info, modeled := v.extra.(*errorInfo)
		switch {
		case modeled && info.fault == model.Failed && wanted != nil && ir.PathOf(wanted.sentinel) == "context":
			return no
		case modeled && info.fault == model.Failed && wanted != nil && m.isPrivateError(wanted.sentinel, info):
			return no
		case modeled && target.kind == boxed && info.is(assertion{typeName: target.text}) == model.No && info.fault == model.Failed:
			return no
		case modeled && info.sentinel == "syscall.Errno" && target.text == "syscall.Errno":
			return opaque(ir.Bool, mix(v.id, target.id), response)
		case v.kind == boxed && m.hasMethod(v.text, "Is", 0) == model.Yes && equal(v, target) != model.Yes:
			if is := m.applyMethod("error.Is", &ir.More{Results: []ir.Class{ir.Bool}}, v, target); is != nil {
				return is
			}
		}
		if answer := equal(v, target); answer != model.Unknown {
			return boolean(answer == model.Yes)
		}
		is := opaque(ir.Bool, mix(v.id, target.id), v.taint&flows)
		if then, ok := v.extra.(consequence); ok {
			is.extra = whenTrue(then)
		}
		return is
	})
	if m.probe == nil && wanted != nil && ir.PathOf(wanted.sentinel) == "context" && !found.settled() {
		found = found.copy()
		then, _ := found.extra.(consequence)
		found.extra = whenTrue(func(m *machine, truth float64) {
			if m.set(m.sawDone, yes); then != nil {
				then(m, truth)
			}
		})
	}
	m.probe.named(found.is(1) && wanted != nil && wanted.sentinel == "context.DeadlineExceeded")
	return found
}

// isPrivateError reports whether a sentinel is one that a remote call cannot return: a driver knows none of the user's.
func (m *machine) isPrivateError(sentinel string, of *errorInfo) bool {
	pkg := m.Package(sentinel)
	return sentinel != "" && pkg != nil && of.protocol != known.HTTP && !of.protocol.RPC() && (of.protocol != known.Assumed || !ir.IsExported(sentinel))
}

// assertedType returns what errors.As looks for, from the variable that it is to fill.
func (m *machine) assertedType(target *value) assertion {
	want := assertion{typeName: strings.TrimPrefix(target.text, "*")}
	if inner := target.unboxed(); inner.kind == pointer {
		want.class = inner.cell.slot.class
		want.isInterface, want.methods = isInterface(want.class), inner.cell.methods
	}
	return want
}

func (m *machine) errorsAs(err *value, want assertion) (found, ok *value) {
	if want.typeName == "" && err.kind != null { // a type parameter
		m.probe.classified()
		return m.fresh(want.class, response|lost), m.fresh(ir.Bool, response|lost)
	}
	ok = m.search(err, 0, func(v *value) *value {
		as, is := m.asType(v, want)
		if is.is(0) && v.kind == boxed && m.hasMethod(v.text, "As", 0) == model.Yes {
			as, is = m.fresh(want.class, response|lost), m.fresh(ir.Bool, response|lost)
		}
		if as != nil && found == nil {
			found = as
		}
		return is
	})
	return found, ok
}

func errorf(m *machine, c *call) *value {
	info := &errorInfo{}
	args, _ := variadic(c)
	var t taint
	for _, arg := range args {
		t |= arg.taint & flows
		mayBeError := arg.kind != null && (arg.kind != boxed || m.hasMethod(arg.text, "Error", 0) == model.Yes)
		if mayBeError && (strings.Contains(c.args[0].text, "%w") || strings.Contains(c.args[0].text, "]w")) {
			info.wraps = append(info.wraps, m.convert(arg, ir.Error))
		}
	}
	return m.newError(info, t)
}

func init() {
	define("errors", "New", func(m *machine, c *call) *value { return m.newError(&errorInfo{}, c.args[0].taint&flows) })
	define("fmt", "Errorf", errorf)
	define("errors", "Join", func(m *machine, c *call) *value {
		args, all := variadic(c)
		causes := slices.DeleteFunc(slices.Clone(args), func(v *value) bool { return v.kind == null })
		switch {
		case slices.ContainsFunc(causes, func(v *value) bool { return v.isNil() == model.No }) && (all || c.arg(-1).lo > 0):
			return m.newError(&errorInfo{wraps: causes}, 0)
		case all && len(causes) == 0:
			return nilError
		}
		return opaque(ir.Error, c.arg(-1).id, c.arg(-1).taint|lost)
	})
	for _, errors := range []string{"errors", "github.com/pkg/errors"} {
		define(errors, "Is", errorsIs)
		define(errors, "As", func(m *machine, c *call) *value {
			found, ok := m.errorsAs(c.args[0], m.assertedType(c.args[1]))
			if found != nil {
				m.store(c.args[1].unboxed(), found)
			}
			return ok
		})
		define(errors, "Unwrap", func(m *machine, c *call) *value {
			if causes := m.unwrap(c.args[0].only()); len(causes) > 0 {
				return causes[0]
			}
			return opaque(ir.Error, mix(c.args[0].id, 107), c.args[0].taint|lost)
		})
	}
	define("errors", "AsType", func(m *machine, c *call) *value {
		found, ok := m.errorsAs(c.args[0], assertion{c.instr.Type, c.Results[0], isInterface(c.Results[0]), c.Names})
		if found == nil {
			found = zeroes[c.Results[0]]
		}
		return tupleOf(found, ok)
	})
	define("github.com/pkg/errors", "Wrap Wrapf WithStack WithMessage WithMessagef", func(m *machine, c *call) *value {
		if c.args[0].isNil() != model.No {
			return c.args[0]
		}
		return m.newError(&errorInfo{wraps: c.args[:1]}, 0)
	})
	method := func(m *machine, c *call) *value {
		if info, ok := extraOf[*errorInfo](c.args[0]); ok {
			return m.errorMethod(info, c.to(c.name, []*value{c.args[0].only().unboxed()}))
		}
		return m.guess(c, nil)
	}
	define("net/url.Error", "Error Timeout Temporary Unwrap", method)
	define("net.OpError", "Error Timeout Temporary Unwrap", method)
	define("os", "IsTimeout", func(m *machine, c *call) *value { return method(m, c.to("os.Timeout", c.args)) })
}
