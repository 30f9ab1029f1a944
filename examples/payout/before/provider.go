package before

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

type provider struct {
	baseURL string
	client  *http.Client
}

func newProvider(baseURL string) *provider {
	client := retryablehttp.NewClient()
	client.RetryWaitMin = 20 * time.Millisecond
	client.Logger = nil
	return &provider{baseURL: baseURL, client: client.StandardClient()}
}

// create asks for a payment. The provider pays once for each key.
func (p *provider) create(ctx context.Context, key string, payout Payout) error {
	body, err := json.Marshal(payout)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, p.baseURL+"/payouts", bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Idempotency-Key", key)
	resp, err := p.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusCreated {
		return fmt.Errorf("create payout: %s", resp.Status)
	}
	return nil
}
