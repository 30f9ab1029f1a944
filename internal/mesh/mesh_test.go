package mesh_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/internal/mesh"
	"github.com/retrylint/retrylint/internal/retrymap"
)

func httpCall(method, url string) retrymap.Call {
	_, rest, _ := strings.Cut(url, "://")
	host, _, _ := strings.Cut(rest, "/")
	return retrymap.Call{Kind: retrymap.CallHTTP, Method: method, URL: url, Host: host}
}

func grpcCall(host, service, method string) retrymap.Call {
	return retrymap.Call{Kind: retrymap.CallGRPC, Host: host, Service: service, Method: method}
}

func mapOf(policies []retrymap.Policy, call retrymap.Call, layers ...retrymap.Layer) retrymap.Map {
	return retrymap.Build([]retrymap.Operation{{Call: call, Layers: layers}}, retrymap.Outside{Policies: policies})
}

// worstCase returns the requests and the time of a call that has no layers of its own.
func worstCase(policies []retrymap.Policy, call retrymap.Call) string {
	row := mapOf(policies, call).Rows[0]
	return fmt.Sprint(row.Requests, " in ", row.Time)
}

func load(t *testing.T, paths ...string) []retrymap.Policy {
	t.Helper()
	policies, err := mesh.Load(paths...)
	require.NoError(t, err)
	return policies
}

func saved(t *testing.T, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "mesh.yaml")
	require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	return name
}

func contents(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return string(data)
}

func virtualService(name, spec string) string {
	return "---\napiVersion: networking.istio.io/v1\nkind: VirtualService\nmetadata: {name: " + name + "}\nspec: " + spec + "\n"
}

func TestFolder(t *testing.T) {
	policies := load(t, "testdata/deploy")
	for call, want := range map[retrymap.Call]string{
		httpCall("POST", "http://pay/payouts/{id}"):      "1 in unbounded",
		httpCall("GET", "http://pay/payouts/{id}"):       "3 in unbounded",
		httpCall("", "http://pay/payouts"):               "3 in unbounded",
		httpCall("GET", "http://pay.prod:80/rates?c={}"): "4 in 8.33s",
		httpCall("GET", "http://pay/{path}"):             "4 in unbounded",
		httpCall("GET", "http://pay.test/rates"):         "1 in unbounded",
		httpCall("GET", "{base}/rates"):                  "1 in unbounded",
		grpcCall("", "shop.CartService", "Get"):          "6 in 9s",

		httpCall("GET", "http://stock/items/1"):            "3 in 10s",
		httpCall("GET", "https://stock.example.com/items"): "3 in 10s",
		httpCall("GET", "http://stock/itemsets"):           "1 in 30s",
		httpCall("GET", "http://stock/items/all"):          "unknown in unbounded",

		grpcCall("", "shop.Ledger", "Read"):           "5 in 5s",
		grpcCall("", "", "Read"):                      "5 in unbounded",
		grpcCall("", "shop.Ledger", "Post"):           "1 in 2s",
		grpcCall("pay:50051", "shop.Ledger", "Read"):  "15 in 5s",
		httpCall("POST", "http://x/shop.Ledger/Read"): "1 in unbounded",
	} {
		assert.Equal(t, want, worstCase(policies, call), "%#v", call)
	}
}

func TestLayerNamesItsSource(t *testing.T) {
	m := mapOf(load(t, "testdata/deploy"), httpCall("GET", "http://pay/rates"))
	layer := m.Rows[0].Layers[0]
	assert.Equal(t, "Istio VirtualService prod/pay", layer.Name)
	assert.Equal(t, retrymap.Position{File: filepath.FromSlash("testdata/deploy/istio.yaml"), Line: 24}, layer.Pos)
	assert.Equal(t, []string{"5xx", "reset"}, layer.RetriesOn)

	var unmatched []string
	for _, u := range m.Unmatched {
		unmatched = append(unmatched, u.Name)
	}
	assert.Equal(t, []string{
		"HTTPRoute prod/stock", "gRPC service config", "Istio VirtualService prod/pay (default retries)",
		"Istio VirtualService cart", "Istio VirtualService ingress",
	}, unmatched)
}

func TestServiceConfigInSourceAndFileCountsOnce(t *testing.T) {
	inSource := retrymap.NewLayer("default service config", retrymap.TierServiceConfig, retrymap.Position{}, retrymap.Times(3))
	m := mapOf(load(t, "testdata/deploy/grpc.json"), grpcCall("", "shop.Ledger", "Read"), inSource)
	assert.Equal(t, retrymap.Times(5), m.Rows[0].Requests)
}

func TestEnvoyAsPeopleSaveIt(t *testing.T) {
	clean := contents(t, "envoy.yaml")
	var wide strings.Builder
	for _, unit := range utf16.Encode([]rune("\ufeff" + clean)) {
		wide.Write([]byte{byte(unit), byte(unit >> 8)})
	}
	for form, text := range map[string]string{
		"clean":        clean,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":       wide.String(),
		"camel case": strings.NewReplacer("virtual_hosts", "virtualHosts", "retry_policy", "retryPolicy",
			"num_retries: 6", `numRetries: "6"`).Replace(clean),
		"ConfigMap": "apiVersion: v1\nkind: ConfigMap\ndata:\n  envoy.yaml: |\n    " + strings.ReplaceAll(clean, "\n", "\n    "),
	} {
		policies := load(t, saved(t, text))
		for call, want := range map[retrymap.Call]string{
			httpCall("POST", "http://mail/send"):   "3 in 7.5s",
			httpCall("GET", "http://mail/drafts"):  "1 in 15s",
			httpCall("GET", "http://mail:8080/in"): "2 in 15s",
			grpcCall("mail", "shop.Search", "Do"):  "2 in 15s",
			grpcCall("", "shop.Search", "Do"):      "7 in 15s",
			httpCall("GET", "http://other/send"):   "1 in 15s",
		} {
			assert.Equal(t, want, worstCase(policies, call), "%s: %#v", form, call)
		}
		before, _, _ := strings.Cut(strings.ReplaceAll(text, "\x00", ""), "name: rest")
		assert.Equal(t, strings.Count(before, "\n")+1, policies[0].Pos.Line, form)
	}
}

func TestAlternativesAndHops(t *testing.T) {
	staging := saved(t, virtualService("a", "{hosts: [mail], http: [{retries: {attempts: 1}}]}"))
	production := saved(t, virtualService("a", "{hosts: [mail], http: [{retries: {attempts: 4}}]}"))
	call := httpCall("POST", "http://mail/send")
	assert.Equal(t, "5 in unbounded", worstCase(load(t, staging, production), call))
	assert.Equal(t, retrymap.Times(5*3), mapOf(load(t, production, "testdata/envoy.yaml"), call).Rows[0].Requests)
}

func TestIstioDelegates(t *testing.T) {
	root := saved(t, virtualService("root", `{hosts: [shop], http: [
		{match: [{uri: {prefix: /a}}], delegate: {name: team}, retries: {attempts: 6}, timeout: 3s},
		{match: [{uri: {prefix: /b}}], delegate: {name: missing}}]}`))
	team := saved(t, virtualService("team", `{http: [
		{match: [{uri: {prefix: /a/own}}], retries: {attempts: 1}}, {match: [{uri: {prefix: /a/inherited}}]}]}`))
	policies := load(t, root, team)
	assert.Len(t, policies, 1)
	assert.Equal(t, "2 in 3s", worstCase(policies, httpCall("GET", "http://shop/a/own")))
	assert.Equal(t, "7 in 3s", worstCase(policies, httpCall("GET", "http://shop/a/inherited")))
	assert.Equal(t, "unknown in unbounded", worstCase(policies, httpCall("GET", "http://shop/b")))
}

func TestBadInput(t *testing.T) {
	rule := func(text string) string { return virtualService("a", "\n  hosts: [a]\n  http:\n  - "+text) }
	many := func(item string) string { return "[" + strings.Repeat(item+",", 2000) + "]" }
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 20 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 10))
	}
	for _, row := range [][2]string{
		{"", "holds no Istio VirtualService"},
		{"apiVersion: gateway.solo.io/v1\nkind: VirtualService", "holds no Istio VirtualService"},
		{"a: b\n  c: d", "line 2"},
		{"# chart\n{{- if .Values.istio }}\n" + rule("timeout: 1s"), ":2: this is an unrendered Helm template"},
		{rule("retries:\n      attempts: {{ .Values.retries }}"), ":9: this is an unrendered Helm template"},
		{rule(`timeout: "{{ .Values.timeout }}"`), ":8: this is an unrendered Helm template"},
		{rule("retries: {attempts: many}"), `:8: attempts must be a whole number from 0 to 4294967295, not "many"`},
		{rule("retries: {attempts: -1}"), "attempts must be a whole number"},
		{rule("retries: {attempts: 1, attempts: 9}"), "attempts is given twice"},
		{rule("retries: 3"), "retries must be a mapping"},
		{rule("timeout: 5"), `timeout must be a duration such as 2s, not "5"`},
		{rule("match: [{ignoreUriCase: maybe}]"), "ignoreUriCase must be true or false"},
		{virtualService("a", "{hosts: a}"), "hosts must be a list"},
		{`{"methodConfig": [{"name": [{}], "retryPolicy": {"maxAttempts": 1}}]}`, "maxAttempts must be at least 2"},
		{strings.Repeat("#", 8<<20+1), "limit of 8 MiB"},
		{strings.Repeat("[", 200) + strings.Repeat("]", 200), "limit of 100 levels"},
		{strings.Repeat("[", 1<<20), "max depth of 10000"},
		{"a: &a [*a]", "limit of 100 levels"},
		{"a: &a {<<: *a}", "limit of 100 levels"},
		{bomb, "limit of 1000000 values"},
		{"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 100) + "]", "limit of 1000000 values"},
		{"virtual_hosts: [{retry_policy: {x: " + many("x") + "}, routes: " + many("{route: {}}") + "}]", "limit of 1000000 values"},
		{virtualService("a", "{hosts: [a], http: "+many("{delegate: {name: b}}")+"}") + virtualService("b", "{http: "+many("{}")+"}"), "limit of 1000000 values"},
		{rule("match: [" + strings.Repeat("{},", 100_001) + "]"), "limit of 100000 routes"},
	} {
		name := saved(t, row[0])
		_, err := mesh.Load(name)
		require.ErrorContains(t, err, row[1])
		require.ErrorContains(t, err, name)
	}
	_, err := mesh.Load("testdata/missing")
	assert.ErrorIs(t, err, os.ErrNotExist)
}

func FuzzLoad(f *testing.F) {
	for _, name := range []string{"envoy.yaml", "deploy/istio.yaml", "deploy/gateway.yml", "deploy/grpc.json"} {
		f.Add(contents(f, name))
	}
	f.Add(virtualService("a", "{hosts: [pay], http: [{delegate: {name: b}}]}") + virtualService("b", "{http: [{delegate: {name: b}}]}"))
	f.Add("apiVersion: v1\nkind: ConfigMap\ndata: {a: 'virtual_hosts: [&a {routes: [{route: {}}]}, {<<: [*a]}]'}")
	f.Fuzz(func(t *testing.T, text string) {
		name := saved(t, text)
		policies, err := mesh.Load(name)
		if err != nil {
			require.ErrorContains(t, err, name)
			return
		}
		for _, call := range []retrymap.Call{httpCall("GET", "http://pay/{}"), grpcCall("", "shop.Ledger", "Read")} {
			assert.Positive(t, mapOf(policies, call).Rows[0].Requests.Compare(retrymap.Times(0)), "no policy sends less than once")
		}
	})
}
