package render_test

import (
	"context"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/internal/escape"
	"github.com/retrylint/retrylint/internal/retrymap"
)

// inChromium opens the map's page, runs script in it, and returns what that passed to say.
func inChromium(t *testing.T, m retrymap.Map, script string) []string {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	page := write(t, "html", m, 0) + `<pre id="said"></pre><script>
		const say = (text) => said.append(text + "\n");
		const sayRequests = () => say([...document.querySelectorAll("tbody tr")]
			.filter((row) => row.checkVisibility()).map((row) => row.cells[0].textContent).join(" "));
		const click = (selector) => { document.querySelector(selector).click(); sayRequests(); };
		const type = (text) => {
			const box = document.querySelector("#search");
			box.value = text;
			box.dispatchEvent(new Event("input", { bubbles: true }));
			sayRequests();
		};
		addEventListener("load", () => {` + script + `});</script>`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, page)
	}))
	defer server.Close()

	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--no-proxy-server", "--user-data-dir=" + t.TempDir(), "--dump-dom", server.URL,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, chromium, args...).Output()
	require.NoError(t, err)
	said := regexp.MustCompile(`(?s)<pre id="said">(.*)\n</pre>`).FindSubmatch(dom)
	require.NotNil(t, said, "the script said nothing")
	return strings.Split(html.UnescapeString(string(said[1])), "\n")
}

func TestPageSortsAndFilters(t *testing.T) {
	var script string
	var want []string
	for _, step := range [][2]string{
		{`sayRequests()`, "unbounded unknown 48 1"},
		{`click("[data-key=requests]")`, "1 48 unknown unbounded"},
		{`click("[data-key=time]")`, "unbounded unknown 48 1"},
		{`click("[data-key=repeat]")`, "48 1 unbounded unknown"},
		{`click("[data-key=entry]")`, "1 unbounded unknown 48"},
		{`click("#retried")`, "unbounded unknown 48"},
		{`click("#unsafe")`, "48"},
		{`click("#retried")`, "1 48"},
		{`type("ITEMS stock")`, "1"},
		{`say(count.textContent)`, "1 of 4 rows"},
		{`type("")`, "1 48"},
		{
			`say([...document.querySelectorAll("[data-safety=unsafe] .graph b")].map((b) => b.textContent).join(" > "))`,
			"worker.Pay > 4 attempts > 3 attempts > deadline 10s > 4 attempts > POST https://pay.internal/payouts",
		},
		{`say(performance.getEntriesByType("resource").length + " resources")`, "0 resources"},
	} {
		script, want = script+step[0]+";", append(want, step[1])
	}
	assert.Equal(t, want, inChromium(t, shop(), script))
}

func TestPageShowsNamesAsText(t *testing.T) {
	said := inChromium(t, hostileMap(), `say(document.title); say(document.images.length); say(document.querySelector(".entry b").textContent);`)
	assert.Equal(t, []string{"Retry map", "0", escape.Text(hostile)}, said)
}
