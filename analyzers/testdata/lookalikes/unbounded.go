package lookalikes

import (
	"io"
	"net/http"
	"time"
)

// A Timeout that is written as 0 is a decision.
func runJob(url string) (*http.Response, error) {
	client := &http.Client{Timeout: 0}
	return client.Get(url)
}

type catalogue struct{ client *http.Client }

func NewCatalogue(client *http.Client) *catalogue { return &catalogue{client} }

// The default client serves only callers that bring none.
func (c *catalogue) Page(url string) (*http.Response, error) {
	if c.client != nil {
		return c.client.Get(url)
	}
	return http.DefaultClient.Get(url)
}

// Which client a wrapper holds depends on who made it.
type wrapper struct{ client *http.Client }

func NewPatientWrapper() *wrapper { return &wrapper{&http.Client{}} }
func NewPromptWrapper() *wrapper  { return &wrapper{&http.Client{Timeout: time.Second}} }

func (w *wrapper) Submit(url string, body io.Reader) (*http.Response, error) {
	return w.client.Post(url, "text/plain", body)
}
