package sim

import (
	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
)

const oauth2Path = "golang.org/x/oauth2"

// tokenSource fetches tokens with the context that it was made with.
type tokenSource struct{ ctx *contextNode }

// oauthClient returns the client that a context holds under oauth2.HTTPClient, or the default one.
func (m *machine) oauthClient(ctx *contextNode) *value {
	for n := ctx; n != nil; n = n.values {
		if n.key != nil && n.key.text == oauth2Path+"/internal.ContextKey" {
			return n.val.unboxed()
		}
		if n.values == nil && !n.Rootless() {
			return m.fresh(ir.Pointer, outside)
		}
	}
	return m.variable(m.variableCell("net/http.DefaultClient", ir.Pointer))
}

func (m *machine) fetchToken(ctx *contextNode, c *call) *value {
	grant := box("*strings.Reader", ir.Interface, m.newReader(literal("client_credentials")))
	result := m.doRequest(m.oauthClient(ctx), m.newRequest(ctx, literal("POST"), pattern(model.Hole+"/token", m.here().ID, 0), grant), nil)
	if result == nil {
		return nil
	}
	err := result.parts[1]
	if m.probe.failing() && m.at.sent == m.probe.pass && err.kind == null && m.here().ID == m.probe.site.At.ID {
		err = m.newError(&errorInfo{vague: true}, response)
	}
	return m.answerTo(c, verdict{id: m.tick(), err: err})
}

func (m *machine) newTokenSource(ctx *contextNode) *value {
	source := m.fresh(ir.Interface, 0)
	source.filled, source.extra = true, tokenSource{ctx}
	refresh := &model.Call{At: m.here(), Protocol: known.HTTP, Method: "TokenSource", Context: &ctx.Context, Stream: true}
	m.keepers = append(m.keepers, keeper{source.id, refresh, ctx})
	return source
}

func (m *machine) newOAuthClient(ctx *contextNode, source *value) *value {
	inner, client, transport := m.oauthClient(ctx), m.object(), m.object()
	client.cell.at = m.here()
	m.put(transport, "Base", m.get(inner, "Transport", ir.Interface))
	m.put(transport, "Source", source)
	m.put(client, "Transport", box("*"+oauth2Path+".Transport", ir.Interface, transport))
	m.put(client, "Timeout", m.get(inner, "Timeout", ir.Duration))
	return client
}

func init() {
	define(oauth2Path, "NewClient", func(m *machine, c *call) *value { return m.newOAuthClient(m.context(c.args[0]), c.args[1]) })
	define(oauth2Path, "ReuseTokenSource ReuseTokenSourceWithExpiry", returnsArg(1))
	define(oauth2Path, "Transport.RoundTrip", func(m *machine, c *call) *value {
		return m.roundTrip(m.get(c.args[0], "Base", ir.Interface), c.args[1])
	})
	for _, config := range []string{oauth2Path + ".Config", oauth2Path + "/clientcredentials.Config", oauth2Path + "/jwt.Config"} {
		define(config, "TokenSource", func(m *machine, c *call) *value { return m.newTokenSource(m.context(c.args[1])) })
		define(config, "Client", func(m *machine, c *call) *value {
			return m.newOAuthClient(m.context(c.args[1]), m.newTokenSource(m.context(c.args[1])))
		})
		define(config, "Token Exchange PasswordCredentialsToken", func(m *machine, c *call) *value {
			return m.fetchToken(m.context(c.args[1]), c)
		})
	}
}
