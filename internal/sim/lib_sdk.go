package sim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

// sdkClient is a client, or a configuration or option on the way to one, of an SDK in the tables.
type sdkClient struct {
	sdk *known.SDK
	at  *model.Place
	// attempts is 0 for the default and -1 for no limit.
	attempts int
	// unseen is set if something that went into it is not visible, and ownHTTP if it was given an HTTP client.
	unseen, ownHTTP bool
	// endpoint is the URL that replaces the vendor's, if it is a constant.
	endpoint string
}

func (*sdkClient) inherited() {}

func (m *machine) callSDK(sdk *known.SDK, c *call) *value {
	if result, ok := m.continueCall(c); ok {
		return result
	}
	takesContext := slices.ContainsFunc(c.args[:min(2, len(c.args))], func(v *value) bool { return v.class == ir.Context })
	if sdk.Calls(c.name, takesContext) && len(c.Results) > 0 {
		return m.sendSDK(sdk, c)
	}
	// aws.String, stripe.Int64, to.Ptr and the like.
	if len(c.args) == 1 && c.args[0].class.Scalar() && len(c.Results) == 1 && c.Results[0] == ir.Pointer && !strings.HasPrefix(ir.Base(c.name), "New") {
		return m.allocate(ir.Pointer, c.args[0])
	}
	if len(c.Results) == 0 || c.Results[0].Scalar() || c.Results[0] == ir.Error || c.Results[0] == ir.Context {
		if client, ok := extraOf[*sdkClient](c.arg(0)); ok && strings.Contains(c.name, "Retry") {
			client.unseen = true
		}
		if len(c.args) == 2 && known.IsKey(ir.Base(c.name)) {
			m.put(c.args[0], "IdempotencyKey", c.args[1])
			return nothing
		}
		return m.guess(c, nil)
	}
	client := m.configuration(sdk, ir.Base(c.name), c.args)
	return m.resultsBy(c, func(i int, class ir.Class) *value {
		if class == ir.Error {
			return m.guessError(c.to(c.name, nil), nil, 0, 0)
		}
		v := opaque(class, mix(m.here().ID, m.fingerprint(listOf(c.args...), 2)+uint64(i)), lost)
		v.filled, v.extra = true, client
		return v
	})
}

// configuration reads the retry settings out of what a function of an SDK is given.
func (m *machine) configuration(sdk *known.SDK, callee string, args []*value) *sdkClient {
	client := &sdkClient{sdk: sdk, at: m.here(), unseen: callee == "ParseURL" && strings.Contains(args[0].text, "retries")}
	for _, arg := range args {
		if arg.class != ir.Context && arg.class != ir.Error {
			m.readSettings(client, callee, arg, 4)
		}
	}
	return client
}

func (m *machine) readSettings(client *sdkClient, callee string, arg *value, depth int) {
	sdk := client.sdk
	m.reach(arg, callee, depth, func(name string, v *value) {
		i := slices.IndexFunc(sdk.Counts, func(count known.Count) bool { return count.Name == name })
		replaces := slices.Contains(sdk.Replacers, name)
		client.ownHTTP = client.ownHTTP || strings.HasSuffix(name, "HTTPClient")
		switch earlier, isClient := v.extra.(*sdkClient); {
		case isClient:
			client.attempts, client.endpoint = cmp.Or(client.attempts, earlier.attempts), cmp.Or(client.endpoint, earlier.endpoint)
			client.unseen, client.ownHTTP = client.unseen || earlier.unseen, client.ownHTTP || earlier.ownHTTP
		case v.kind == text && strings.HasSuffix(name, "Endpoint"):
			client.endpoint = v.text
		case i >= 0 && v.kind == number:
			client.setCount(sdk.Counts[i], v)
		case v.kind == boxed && slices.Contains(sdk.Off, ir.Base(v.text)), replaces && sdk.Never != 0 && v.is(float64(sdk.Never)):
			client.attempts = 1
		case v.kind == function && depth > 1:
			m.readOptionFunc(client, name, v, depth)
		case v.kind == boxed && replaces && known.SDKOf(ir.PathOf(v.text)) == nil, v.kind == number && replaces:
			client.unseen = true
		case v.kind == unknown && (name == callee || replaces || i >= 0) && len(v.parts) == 0 && v.class != ir.Map:
			client.unseen = true
		}
	})
}

func (client *sdkClient) setCount(count known.Count, v *value) {
	n, ok := v.exact()
	switch {
	case !ok:
		client.unseen = true
	case n == 0:
		client.attempts = cmp.Or(count.Zero, client.attempts)
	case n < 0:
		client.attempts = count.Negative
	case count.Retries:
		client.attempts = int(n) + 1
	default:
		client.attempts = int(n)
	}
}

// readOptionFunc runs a func that fills in options, or that returns a retryer.
func (m *machine) readOptionFunc(client *sdkClient, name string, fn *value, depth int) {
	target := m.code(fn.text).fn
	switch {
	case target == nil:
		client.unseen = client.unseen || slices.Contains(client.sdk.Replacers, name)
	case len(target.Params) == 0 && len(target.Results) == 1:
		if made := m.apply(fn, model.Called, target.Results); made != nil && slices.Contains(client.sdk.Replacers, name) {
			m.readSettings(client, name, made, depth-1)
		}
	case len(target.Params) == 1 && target.Params[0].Class == ir.Pointer && strings.HasSuffix(target.Params[0].Type, "Options"):
		options := m.object()
		if m.apply(fn, model.Called, target.Results, options) != nil {
			m.readSettings(client, "", options, depth-1)
		}
	}
}

func (m *machine) sendSDK(sdk *known.SDK, c *call) *value {
	client := &sdkClient{sdk: sdk, unseen: true}
	receiver := c.arg(0).only().unboxed()
	if receiver.kind == pointer {
		receiver = m.read(receiver.cell)
	}
	if made, ok := extraOf[*sdkClient](receiver); ok {
		options := m.configuration(sdk, "", []*value{c.arg(-1)})
		*client = *made
		if c.arg(-1).class == ir.Slice && sdk.Protocol != known.Redis {
			client.attempts, client.unseen = cmp.Or(options.attempts, made.attempts), made.unseen || options.unseen
		}
	} else if _, member := ir.Split(c.name); sdk.FreshKey && !strings.Contains(member, ".") {
		client.unseen = slices.ContainsFunc(m.ownPackages(), func(pkg *ir.Package) bool {
			return slices.ContainsFunc(pkg.Calls, known.ReplacesBackend)
		})
	}
	path := ir.PathOf(c.name)
	service := path[strings.LastIndexByte(path, '/')+1:]
	attempts := float64(cmp.Or(client.attempts, sdk.Services[service], sdk.Attempts))
	if attempts < 0 {
		attempts = infinity
	}
	if _, member := ir.Split(c.name); client.unseen || slices.Contains(sdk.Unretried, strings.TrimSuffix(member, "."+ir.Base(member))) {
		attempts = 1
	}
	ctx := m.contextOfSDKCall(sdk, c)
	key := m.keyOfSDKCall(sdk, c)
	p := policy{
		name: sdk.Name, cure: sdk.Cure, configured: client.at, attempts: constant(ir.Int, attempts),
		wait: m.pause(float64(sdk.LongestWait), true).tainted(serverWait),
	}
	var last verdict
	p.again = func(*value) *value { return boolean(last.fault != model.Success && last.fault != model.Cancelled) }
	result := m.retryIn(p, func() *value {
		remote := m.describe(c, sdk.Protocol, c.arg(0))
		remote.URL, remote.Service, remote.Key, remote.Client = client.endpoint, sdk.Name, key, client.at
		remote.UnseenRetries = client.unseen || sdk.Attempts == 0
		if sdk.Unbounded && !client.unseen && !client.ownHTTP && !slices.Contains(sdk.Limited, service) {
			remote.OverHTTP, remote.Limit = true, model.No
		}
		last = m.send(remote, ctx)
		answer := m.answerTo(c, last)
		if known.OpensDownload[remote.Method] && answer.kind == tuple && answer.parts[0].kind == unknown {
			answer.parts[0].extra = remote
		}
		return answer
	})
	if sdk.Protocol == known.Redis && result != nil {
		return m.useRedisStore(c, result)
	}
	return m.deliverMessages(c, result)
}

// contextOfSDKCall returns the context that a call is sent under, which its request or its parameters may hold.
func (m *machine) contextOfSDKCall(sdk *known.SDK, c *call) *contextNode {
	// A pipeline only queues a command, and sends it under the context of Exec.
	queued := strings.HasSuffix(c.instr.Type, ".Pipeliner") && ir.Base(c.name) != "Exec"
	ctx, unseen := m.contextAmong(c.args), false
	if ctx.Origin == model.Implicit {
		m.reach(c.arg(-1), "", 2, func(name string, v *value) {
			if v.class == ir.Context && v.kind != null {
				ctx = m.context(v)
			}
			unseen = unseen || v.kind == unknown && (name == "" || name == "Params")
		})
	}
	// A method without parameters leaves no way to pass a context.
	_, member := ir.Split(c.name)
	takesParams := len(c.args) > strings.Count(member, ".")
	if queued || ctx.Origin == model.Implicit && (!sdk.NoContext || !takesParams || sdk.FreshKey && unseen) {
		return m.newContext(model.Untraced)
	}
	return ctx
}

// keyOfSDKCall returns the key that a write carries: the caller's, or one that the SDK makes for each call.
func (m *machine) keyOfSDKCall(sdk *known.SDK, c *call) model.Key {
	base := ir.Base(c.name)
	if !sdk.FreshKey || known.Reading.Starts(base) || base == "Retrieve" || base == "Del" || base == "Delete" {
		return model.Key{}
	}
	key := model.Key{Present: model.Yes, Name: "IdempotencyKey", ID: m.tick(), Fresh: true}
	if c.arg(-1).only().kind != pointer {
		key.Present = model.Unknown
	}
	m.reach(c.arg(-1), "", 3, func(name string, v *value) {
		if name == key.Name && v.class == ir.String {
			key = keyFrom(name, v)
		}
	})
	return key
}

// googleCall sends a request that a builder has made, with whatever context that was given.
func googleCall(m *machine, c *call) *value {
	remote := m.describe(c, known.Cloud, c.arg(0))
	_, member := ir.Split(c.name)
	remote.Method = strings.TrimSuffix(member, "Call.Do")
	return m.answerTo(c, m.send(remote, m.newContext(model.Untraced)))
}
