// Package writes sets timeouts in ways that are easy to miss. None of them is zero.
package writes

import (
	"context"
	"encoding/json"
	"flag"
	"net/http"
	"time"

	"github.com/go-resty/resty/v2"

	"example.com/fixtures/internal/web"
)

func within(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return web.Get(ctx, "https://stock.example")
}

type limits struct{ read time.Duration }

func (l *limits) register(flags *flag.FlagSet) { flags.DurationVar(&l.read, "read", time.Second, "") }

type seconds time.Duration

func (s *seconds) String() string { return time.Duration(*s).String() }

func (s *seconds) Set(text string) error {
	d, err := time.ParseDuration(text + "s")
	*s = seconds(d)
	return err
}

var (
	byMethod, byTable limits
	byConversion      time.Duration
	decoded           struct{ Read time.Duration }
	destinations      = map[string]*time.Duration{"READ": &byTable.read}
	rest              = resty.New()

	// ForImporters is set by the program that uses this package.
	ForImporters time.Duration
)

func init() {
	byMethod.register(flag.CommandLine)
	flag.Var((*seconds)(&byConversion), "limit", "")
	shorten(rest)
}

func shorten(client *resty.Client) { client.SetTimeout(time.Second) }

func decode(text []byte, into any) { _ = json.Unmarshal(text, into) }

func ByMethod(ctx context.Context) error     { return within(ctx, byMethod.read) }
func ByTable(ctx context.Context) error      { return within(ctx, byTable.read) }
func ByConversion(ctx context.Context) error { return within(ctx, byConversion) }
func ByImporter(ctx context.Context) error   { return within(ctx, ForImporters) }

func ByDecoder(text []byte) (*http.Response, error) {
	decode(text, &decoded)
	return (&http.Client{Timeout: decoded.Read}).Get("https://stock.example")
}

func ByHelperOfInit() (*resty.Response, error) { return rest.R().Get("https://stock.example") }
