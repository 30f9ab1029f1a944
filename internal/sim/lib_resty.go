package sim

import (
	"cmp"
	"go/token"
	"net/http"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// A resty client or request is an object with a field for each setter that was called, under the setter's name.
const (
	restyClient      = "·client"
	restyHTTP        = "·http"
	restyConditions  = "·conditions"
	restyHooked      = "·hooked"
	restyRetryHooked = "·retryHooked"
	// restyCalled, before a setter's name, tells a zero that was set from one that was not.
	restyCalled = "·called"
)

func (m *machine) newResty(httpClient *value) *value {
	client := m.object()
	client.cell.at = m.here()
	if httpClient == nil {
		httpClient = m.object()
		httpClient.cell.at = client.cell.at
	}
	m.put(client, restyHTTP, httpClient)
	m.put(client, "Header", m.newMap())
	return client
}

// inheritedHeader returns a new request's header. A key that a long-lived client holds is the same for every operation.
func (m *machine) inheritedHeader(client *value) *value {
	header := m.cloneMap(m.get(client, "Header", ir.Map))
	if client = client.only(); client.kind == pointer && client.cell.at != nil && client.cell.at.Inward()[0].Func != m.out.Func {
		for _, e := range m.entries(header) {
			if m.isKeyHeader(e.key.text) && e.val.has(unstable) {
				m.update(header, e.key, listOf(e.key))
			}
		}
	}
	return header
}

// restyFallback models every function of resty. All setters return their receiver.
func restyFallback(m *machine, c *call) *value {
	_, member := ir.Split(c.name)
	owner, method, _ := strings.Cut(member, ".")
	receiver := c.arg(0)
	switch {
	case owner == "New":
		return m.newResty(nil)
	case owner == "NewWithClient":
		return m.newResty(receiver)
	case owner == "Response":
		return m.restyResponse(method, c)
	case owner == "RetryConditionStatus5XX":
		return negate(m.compare(less, m.restyResponse("StatusCode", c), constant(ir.Int, http.StatusInternalServerError)))
	case owner == "RetryConditionStatusTooManyRequests":
		return m.compare(token.EQL, m.restyResponse("StatusCode", c), constant(ir.Int, http.StatusTooManyRequests))
	case owner == "RetryConditionStatusZero":
		return boolean(m.restyResponse("StatusCode", c).is(0))
	case owner != "Client" && owner != "Request":
	case method == "R" || method == "NewRequest":
		request := m.object()
		m.put(request, restyClient, receiver)
		m.put(request, "Header", m.inheritedHeader(receiver))
		return request
	case owner == "Request" && known.RestyVerbs[method]:
		return m.restyExecute(c, literal(strings.ToUpper(method)), c.arg(1))
	case owner == "Request" && method == "Execute":
		return m.restyExecute(c, c.arg(1), c.arg(2))
	case method == "Context":
		return m.contextOfRequest(receiver).value()
	case method == "GetClient" || method == "Client":
		return m.get(receiver, restyHTTP, ir.Pointer)
	case len(c.Results) == 1 && c.Results[0] == ir.Pointer && method != "Clone":
		m.restySet(receiver, method, c)
		return receiver
	}
	return m.results(c, m.tick(), lost)
}

func (m *machine) restySet(receiver *value, method string, c *call) {
	m.checkUnits(c.args)
	switch method {
	case "SetTransport":
		m.put(m.get(receiver, restyHTTP, ir.Pointer), "Transport", c.arg(1))
	case "SetTimeout":
		if ir.PathOf(c.name) == known.Resty[1] {
			m.put(receiver, method, c.arg(1))
		} else {
			m.put(m.get(receiver, restyHTTP, ir.Pointer), "Timeout", c.arg(1))
		}
	case "SetRetryCount":
		m.put(receiver, "RetryCount", c.arg(1)) // version 2 exports it
		m.put(receiver, restyCalled+"RetryCount", yes)
	case "AddRetryHook", "AddRetryHooks":
		m.put(receiver, restyRetryHooked, yes)
	case "SetContext":
		m.put(receiver, requestContext, c.arg(1))
	case "SetHeader", "SetHeaderVerbatim", "SetHeaderAny", "SetHeaderVerbatimAny":
		m.update(m.get(receiver, "Header", ir.Map), headerKey(c.arg(1)), listOf(c.arg(2)))
	case "SetHeaders", "SetHeaderMultiValues":
		headers, header := c.arg(1).only(), m.get(receiver, "Header", ir.Map)
		if headers.kind != pointer || !m.closed(headers.cell) {
			m.forget(header, lost)
		}
		for _, e := range m.entries(headers) {
			m.update(header, headerKey(e.key), listOf(e.val))
		}
	case "AddRetryCondition", "AddRetryConditions", "SetRetryConditions":
		conditions := c.arg(1)
		if conditions.class == ir.Func {
			conditions = listOf(conditions)
		}
		m.put(receiver, restyConditions, m.appended(m.get(receiver, restyConditions, ir.Slice), conditions))
	case "AddRetryAfterErrorCondition":
		m.put(receiver, restyConditions, m.appended(m.get(receiver, restyConditions, ir.Slice), listOf(m.nativeFunc(method,
			func(m *machine, c *call) *value { return m.restyResponse("IsError", c) }))))
	case "OnBeforeRequest", "SetPreRequestHook", "AddRequestMiddleware":
		m.put(receiver, restyHooked, yes)
	case "SetFileReader", "SetMultipartField":
		m.put(receiver, "SetBody", c.arg(-1))
	case "SetFormData", "SetMultipartFormData":
		m.put(receiver, "SetBody", m.convert(c.arg(1), ir.Interface))
	case "SetHostURL":
		m.put(receiver, "SetBaseURL", c.arg(1))
	case "SetPathParam", "SetPathParams", "SetQueryParam", "SetQueryParams", "SetQueryString":
		m.put(receiver, "·parameters", m.derive(ir.String, method, append([]*value{m.get(receiver, "·parameters", ir.String)}, c.args[1:]...)))
	default:
		if len(c.args) == 2 {
			m.put(receiver, method, c.args[1])
			m.put(receiver, restyCalled+method, yes)
		}
	}
}

// restySetting returns what a setter was given on the request or, failing that, on its client.
func (m *machine) restySetting(request *value, setter string, class ir.Class) *value {
	if v := m.get(request, setter, class); !v.isZero() || m.get(request, restyCalled+setter, ir.Bool).is(1) {
		return v
	}
	return m.get(m.get(request, restyClient, ir.Pointer), setter, class)
}

func (m *machine) restyExecute(c *call, method, path *value) *value {
	request := c.args[0]
	client, v3 := m.get(request, restyClient, ir.Pointer), ir.PathOf(c.name) == known.Resty[1]
	setting := func(setter string, class ir.Class) *value { return m.restySetting(request, setter, class) }
	ctx := m.contextOfRequest(request)
	url := concatenate(concatenate(setting("SetBaseURL", ir.String), path), m.get(request, "·parameters", ir.String))
	m.put(request, "Method", method)
	attempt := func() *value {
		attemptContext, header, body := ctx, m.get(request, "Header", ir.Map), m.get(request, "SetBody", ir.Interface)
		if timeout := setting("SetTimeout", ir.Duration); !timeout.is(0) {
			attemptContext = m.withTimeout(ctx, timeout)
			attemptContext.OfClient = true
		}
		if !setting(restyHooked, ir.Bool).is(0) {
			attemptContext = m.childContext(attemptContext)
			attemptContext.Guarded = true
			m.forget(header, lost)
		}
		isReader := body.kind == boxed && (inMemory[body.text] || body.text == "*os.File")
		if body.kind != null && (!isReader || v3 || !setting("SetRetryResetReaders", ir.Bool).is(0)) {
			body = box("*bytes.Reader", ir.Interface, m.newReader(m.snapshot(body)))
		}
		raw := m.newRequest(attemptContext, method, url, body)
		m.put(raw, "Header", header)
		if !setting("SetDoNotParseResponse", ir.Bool).is(0) {
			m.put(raw, streamed, yes)
		}
		result := m.doRequest(m.get(client, restyHTTP, ir.Pointer), raw, nil)
		if result == nil {
			return nil
		}
		answer := m.allocate(ir.Pointer, opaque(ir.Struct, result.parts[0].id, response))
		m.put(answer, "RawResponse", result.parts[0])
		m.put(answer, "Request", request)
		return tupleOf(answer, result.parts[1])
	}
	retries := setting("RetryCount", ir.Int)
	verb, _ := method.exactText()
	if retries.kind != number || retries.lo != retries.hi && client.only().kind != pointer ||
		v3 && (verb == http.MethodPost || verb == http.MethodPatch) && setting("SetRetryAllowNonIdempotent", ir.Bool).is(0) {
		retries = zeroes[ir.Int]
	}
	wait := m.pause(cmp.Or(max(setting("SetRetryMaxWaitTime", ir.Duration).hi, 0), 2e9), true)
	if v3 || setting("SetRetryAfter", ir.Func).kind != null {
		wait.taint |= serverWait
	}
	p := policy{name: "resty", cure: "set its retry count to 0", attempts: arithmetic(add, ir.Int, retries, yes), wait: wait, context: ctx}
	if client.only().kind == pointer {
		p.configured = client.only().cell.at
	}
	p.again = func(result *value) *value {
		// A hook may rewind the body or renew credentials, and the func for Retry-After may stop the retry.
		if !setting(restyHooked, ir.Bool).is(0) || !setting(restyRetryHooked, ir.Bool).is(0) {
			m.probe.rewound, m.probe.out.Changed = true, true
		}
		if setting("SetRetryAfter", ir.Func).kind != null {
			m.probe.comparedWithUnknown()
		}
		conditions := m.appended(m.get(request, restyConditions, ir.Slice), m.get(client, restyConditions, ir.Slice))
		// Without its default conditions, version 3 goes by the user's alone, as version 2 does once it has one.
		if v3 && setting(restyCalled+"SetRetryDefaultConditions", ir.Bool).is(1) && !setting("SetRetryDefaultConditions", ir.Bool).is(1) {
			return m.restyRetries(result, m.appended(conditions, listOf(m.nativeFunc("never", returns(no)))), false)
		}
		return m.restyRetries(result, conditions, v3)
	}
	return m.retryIn(p, attempt)
}

// restyRetries applies the retry conditions. In v2 they replace the rule that errors are retried; in v3 they add to it.
func (m *machine) restyRetries(result, conditions *value, v3 bool) *value {
	again := retriesErrors(result)
	if !conditions.exactList() {
		return m.fresh(ir.Bool, response|lost)
	}
	if v3 && again.is(1) {
		return boolean(!slices.Contains([]model.Fault{model.Cancelled, model.Refused, model.Dropped}, m.probe.out.Fault))
	}
	for _, condition := range conditions.parts {
		if again = m.apply(condition, model.Called, []ir.Class{ir.Bool}, result.parts...); again == nil || !again.is(0) {
			break
		}
	}
	return again
}

func (m *machine) restyResponse(method string, c *call) *value {
	raw := m.get(c.args[0], "RawResponse", ir.Pointer)
	code := zeroes[ir.Int]
	if raw.kind != null {
		code = m.get(raw, "StatusCode", ir.Int)
	}
	switch method {
	case "StatusCode":
		return code
	case "IsError", "IsStatusFailure":
		return negate(m.compare(less, code, constant(ir.Int, http.StatusBadRequest)))
	case "IsSuccess", "IsStatusSuccess":
		if code.is(0) {
			return no
		}
		return m.compare(less, code, constant(ir.Int, http.StatusMultipleChoices))
	case "Header":
		return m.get(raw, "Header", ir.Map)
	}
	return m.results(c, mix(m.load(c.args[0], ir.Struct).base().id, hashText(method)), response)
}
