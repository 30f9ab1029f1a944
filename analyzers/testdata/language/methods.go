package language

import (
	"context"
	"net"
	"net/http"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
	"example.com/fixtures/language/generic"
)

type Service struct{ url string }

// Ask is reported once, however often it is instantiated.
func (s *Service) Ask[T any]() (result T, err error) {
	_, err = http.Get(s.url) // want `^httpdeadline: GET in Ask `
	return result, err
}

func UsesAsk(s *Service) {
	_, _ = s.Ask[int]()
	_, _ = s.Ask[string]()
}

func ThroughGenericMethod(addr string) (net.Conn, error) {
	return generic.Policy{Attempts: 3}.Do(func() (net.Conn, error) { return net.Dial("tcp", addr) })
}

func EndlessThroughGenericMethod(addr string) (net.Conn, error) {
	return generic.Policy{}.Do(func() (net.Conn, error) { return net.Dial("tcp", addr) }) // want `^retrycap: `
}

func ThroughGenericMethodValue(url string) (bool, error) {
	do := generic.Policy{Attempts: 3}.Do[bool]
	return do(func() (bool, error) {
		return true, pace.Retry(context.Background(), 2, func() error { return web.Load(url) }) // want `^retrystorm: .*3 x 2 = 6`
	})
}

type namedClient struct {
	http.Client
	name string
}

func PromotedKeySetsTimeout(url string) (*http.Response, error) {
	client := &namedClient{name: "stock", Timeout: time.Second}
	return client.Get(url)
}

func PromotedKeySetsNone(url string) (*http.Response, error) {
	client := &namedClient{name: "stock", Transport: http.DefaultTransport}
	return client.Get(url) // want `^httpdeadline: `
}

func PromotedKeyWithoutUnit() *namedClient {
	return &namedClient{Timeout: 30} // want `^timeoutunit: `
}

type Catalog struct{ namedClient }

func NewCatalog() *Catalog { return &Catalog{Timeout: time.Second} }

func (c *Catalog) List(url string) (*http.Response, error) { return c.Get(url) }

func NewOfValue(url string) (*http.Response, error) {
	if _, err := new(http.Client{Timeout: time.Second}).Get(url); err != nil {
		return nil, err
	}
	return new(http.Client{}).Get(url) // want `^httpdeadline: `
}
