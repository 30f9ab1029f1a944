package sim

import (
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
	"github.com/retrylint/retrylint/internal/settings"
)

// matches reports whether a name in the settings is that of a function, or of the type that it is a method of.
func matches(declared, name string) bool {
	rest, ok := strings.CutPrefix(strings.ReplaceAll(name, "%2e", "."), strings.NewReplacer("(", "", ")", "", "*", "").Replace(declared))
	return ok && (rest == "" || rest[0] == '.' && !strings.ContainsAny(rest[1:], "./$"))
}

// Declares reports whether the settings declare a function as a remote call or as a retry.
func Declares(set settings.Model, name string) bool {
	return slices.ContainsFunc(set.Clients, func(c settings.Client) bool { return matches(c.Func, name) }) ||
		slices.ContainsFunc(set.RetryHelpers, func(h settings.RetryHelper) bool { return matches(h.Func, name) })
}

// declared returns the model that the settings give a function, or nil.
func (p *Program) declared(target *code) native {
	for _, helper := range p.settings.RetryHelpers {
		if matches(helper.Func, target.name) {
			return func(m *machine, c *call) *value { return m.declaredHelper(helper, c) }
		}
	}
	for _, client := range p.settings.Clients {
		if matches(client.Func, target.name) {
			return func(m *machine, c *call) *value { return m.declaredClient(client, c) }
		}
	}
	if conn := p.declaredConnection(target.name); conn != nil {
		return func(m *machine, c *call) *value {
			return m.resultsBy(c, func(_ int, class ir.Class) *value {
				if class == ir.Error && m.probe != nil {
					return nilError
				}
				return m.connectionValue(class, *conn)
			})
		}
	}
	return nil
}

// declaredConnection returns what the settings say of a function's result or a package variable, or nil.
func (p *Program) declaredConnection(name string) *settings.Connection {
	if i := slices.IndexFunc(p.settings.Connections, func(conn settings.Connection) bool { return matches(conn.Func, name) }); i >= 0 {
		return &p.settings.Connections[i]
	}
	return nil
}

func (m *machine) connectionValue(class ir.Class, conn settings.Connection) *value {
	v := m.fresh(class, outside)
	if class != ir.Error {
		v.extra = promised(conn)
	}
	return v
}

// promised marks a connection, client or transport whose behaviour the settings declare.
type promised settings.Connection

func (promised) inherited() {}

func (p promised) client() httpClient {
	return httpClient{limit: answer(p.AddsDeadline), addsKey: p.AddsKey}
}

func (m *machine) declaredHelper(helper settings.RetryHelper, c *call) *value {
	i := slices.IndexFunc(c.args, func(v *value) bool { return v.class == ir.Func })
	if i < 0 {
		return m.guess(c, nil)
	}
	attempts := constant(ir.Int, float64(helper.Attempts))
	if helper.Attempts == 0 {
		attempts = m.fresh(ir.Int, outside)
		attempts.lo = 2
	}
	results, args := []ir.Class{ir.Error}, []*value(nil)
	if target := m.code(c.args[i].text); c.args[i].kind == function && target.fn != nil {
		results, args = target.fn.Results, m.callbackArgs(target, c)
		if _, bound := c.args[i].extra.(boundMethod); bound {
			args = args[1:]
		}
	}
	p := policy{name: ir.Short(c.name), attempts: attempts, wait: m.pause(infinity, helper.Jitter)}
	// The declaration does not say that the helper ignores cancellation.
	p.again = func(result *value) *value {
		if m.probe.cancelled() {
			return no
		}
		return retriesErrors(result)
	}
	last := m.retryIn(p, func() *value { return m.apply(c.args[i], model.Called, results, args...) })
	if last == nil {
		return nil
	}
	return m.resultsBy(c, func(_ int, class ir.Class) *value {
		if err := errorOf(last); class == ir.Error && err != nil {
			return err
		}
		return m.fresh(class, lost)
	})
}

func (m *machine) declaredClient(client settings.Client, c *call) *value {
	if !returnsError(c.Results) {
		return m.guess(c, nil)
	}
	p := policy{
		name: ir.Short(c.name), attempts: constant(ir.Int, float64(client.Attempts)), wait: m.pause(infinity, true),
		again: m.retriesTransient,
	}
	return m.retryIn(p, func() *value { return m.plainCall(c, known.Cloud, c.arg(0)) })
}

// holdsPath reports whether a URL holds a path as whole segments.
func holdsPath(url, path string) bool {
	segments := strings.NewReplacer("?", "/", model.Hole, "/").Replace(url) + "/"
	return strings.Contains(segments, strings.TrimSuffix(path, "/")+"/")
}

// readsOnly reports whether the settings say that the POST being sent changes nothing.
func (m *machine) readsOnly(url string) bool {
	for _, declared := range m.settings.ReadOnlyPosts {
		if strings.HasPrefix(declared, "/") && holdsPath(url, declared) {
			return true
		}
		for f := m.frame; f != nil; f = f.parent {
			if matches(declared, ir.Enclosing(f.Func.Name)) {
				return true
			}
		}
	}
	return false
}
