package sim

import (
	"net/http"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/model"
)

const failsafePath = "github.com/failsafe-go/failsafe-go"

// failsafeSetup is a builder, a policy or an executor of failsafe-go. Builders change in place.
type failsafeSetup struct {
	at             *model.Place
	attempts, wait *value
	jitter, http   bool
	// selective is set if something that is not modelled decides what is retried.
	selective bool
	policies  []*failsafeSetup
	context   *contextNode
	transport *value
}

func (m *machine) failsafeValue(class ir.Class, setup *failsafeSetup) *value {
	v := opaque(class, mix(m.here().ID, 151), 0)
	v.filled, v.extra = true, setup
	return v
}

func failsafeCall(m *machine, c *call) *value {
	path, method := ir.PathOf(c.name), ir.Base(c.name)
	setup, isMethod := extraOf[*failsafeSetup](c.arg(0))
	switch {
	case len(c.Results) == 0:
		return nothing
	case strings.HasPrefix(method, "Run") || strings.HasPrefix(method, "Get") && hasFunc(c.args):
		return m.failsafeRun(c, setup, isMethod)
	case isMethod && method == "RoundTrip":
		return m.failsafeExecute(setup.policies, m.contextOfRequest(c.args[1]), func() *value {
			request := m.copyRequest(c.args[1], m.contextOfRequest(c.args[1]).value(), false)
			m.put(request, "Body", box("*bytes.Reader", ir.Interface, m.newReader(m.contentOf(m.get(request, "Body", ir.Interface)))))
			return m.roundTrip(setup.transport, request)
		})
	case isMethod:
		return m.failsafeValue(c.Results[0], setup.with(m, method, c))
	case method == "With" || method == "NewExecutor" || method == "NewRoundTripper":
		return m.failsafeValue(c.Results[0], &failsafeSetup{policies: m.failsafePolicies(c), transport: c.args[0]})
	case strings.HasSuffix(path, "/retrypolicy") && len(c.args) == 0 || strings.HasSuffix(method, "RetryPolicyBuilder"):
		return m.failsafeValue(c.Results[0], &failsafeSetup{
			at: m.here(), attempts: constant(ir.Int, 3), wait: zeroes[ir.Duration],
			http: strings.HasSuffix(path, "/failsafehttp"), selective: strings.HasSuffix(path, "/failsafegrpc"),
		})
	}
	return m.guess(c, nil)
}

// failsafePolicies returns the retry policies among a call's. Any other, such as a timeout, may end the retries inside it.
func (m *machine) failsafePolicies(c *call) (policies []*failsafeSetup) {
	args, _ := variadic(c)
	enclosed := false
	for _, arg := range args {
		setup, ok := extraOf[*failsafeSetup](arg)
		if enclosed = enclosed || !ok; ok && enclosed {
			policies = append(policies, new(*setup).with(m, "WithMaxDuration", c))
		} else if ok {
			policies = append(policies, setup)
		}
	}
	return policies
}

func (s *failsafeSetup) with(m *machine, method string, c *call) *failsafeSetup {
	switch arg := c.arg(1); method {
	case "WithContext":
		executor := *s
		executor.context = m.context(arg)
		return &executor
	case "WithMaxRetries", "WithMaxAttempts":
		if s.attempts = arg; method == "WithMaxRetries" && arg.kind == number {
			s.attempts = arithmetic(add, ir.Int, arg, yes)
		}
		if s.attempts.hi <= 0 {
			s.attempts = constant(ir.Int, infinity)
		}
	case "WithDelay", "WithBackoff", "WithBackoffFactor", "WithRandomDelay":
		m.checkUnit(arg)
		if s.wait = arg; len(c.args) > 2 {
			s.wait = join(arg, c.args[2], reason{})
		}
		s.jitter = s.jitter || method == "WithRandomDelay"
	case "WithDelayFunc":
		s.wait = m.fresh(ir.Duration, lost)
	case "WithJitter", "WithJitterFactor":
		s.jitter = true
	case "WithMaxDuration":
		if s.attempts != nil && s.attempts.hi == infinity {
			s.attempts = m.fresh(ir.Int, outside)
		}
	default:
		s.selective = s.selective || strings.HasPrefix(method, "Handle") || strings.HasPrefix(method, "Abort")
	}
	return s
}

func (m *machine) failsafeRun(c *call, executor *failsafeSetup, isMethod bool) *value {
	if !isMethod {
		executor = &failsafeSetup{policies: m.failsafePolicies(c)}
	}
	i := slices.IndexFunc(c.args, func(v *value) bool { return v.class == ir.Func })
	if i < 0 || !returnsError(c.Results) {
		return m.guess(c, nil)
	}
	return m.failsafeExecute(executor.policies, executor.context, func() *value {
		var args []*value
		if strings.HasSuffix(c.name, "Execution") {
			args = append(args, m.fresh(ir.Interface, lost))
		}
		return m.apply(c.args[i], model.Called, c.Results, args...)
	})
}

// failsafeExecute runs an operation inside policies, the first outermost.
func (m *machine) failsafeExecute(policies []*failsafeSetup, ctx *contextNode, operation func() *value) *value {
	if len(policies) == 0 {
		return operation()
	}
	s, inner := policies[0], func() *value { return m.failsafeExecute(policies[1:], ctx, operation) }
	if s.attempts == nil || s.attempts.kind != number {
		return inner()
	}
	p := policy{name: "failsafe", cure: "remove its retry policy", configured: s.at, attempts: s.attempts, wait: s.wait, context: ctx}
	if ctx == nil {
		p.context = m.newContext(model.Background)
	}
	if s.jitter && !s.wait.is(0) {
		p.wait = m.pause(2*s.wait.hi, true)
	}
	if fault := m.probe.fault(); s.http && (fault == http.StatusTooManyRequests || fault == http.StatusServiceUnavailable) {
		p.wait = m.pause(infinity, false).tainted(serverWait)
	}
	p.again = func(result *value) *value {
		again, fault := retriesErrors(result), m.probe.fault()
		if s.http && fault.IsStatus() {
			again = boolean(!fault.Permanent())
		}
		if s.selective && fault != model.Success {
			return opaque(ir.Bool, m.probe.failure, response)
		}
		return again
	}
	return m.retryIn(p, inner)
}
