package after

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

// ErrRefused means that the provider did not pay, and that sending the payout again will not change that.
var ErrRefused = errors.New("payout refused")

type provider struct {
	baseURL string
	client  *http.Client
}

func newProvider(baseURL string) *provider {
	// The client does not retry, and its timeout leaves room for two sends and a status read.
	return &provider{baseURL: baseURL, client: &http.Client{Timeout: 3500 * time.Millisecond}}
}

// create asks for a payment. The provider pays once for each key.
func (p *provider) create(ctx context.Context, key string, payout Payout) error {
	body, err := json.Marshal(payout)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, p.baseURL+"/payouts", bytes.NewReader(body))
	if err != nil {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	req.Header.Set("Idempotency-Key", key)
	resp, err := p.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	switch {
	case resp.StatusCode == http.StatusCreated:
		return nil
	case resp.StatusCode >= http.StatusInternalServerError:
		return fmt.Errorf("create payout: %s", resp.Status)
	default:
		return fmt.Errorf("%w: %s", ErrRefused, resp.Status)
	}
}

// confirms reports whether the provider says that it has paid. No answer is no confirmation.
func (p *provider) confirms(ctx context.Context, id string) bool {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, p.baseURL+"/payouts/"+url.PathEscape(id), nil)
	if err != nil {
		return false
	}
	resp, err := p.client.Do(req)
	if err != nil {
		return false
	}
	defer resp.Body.Close()
	return resp.StatusCode == http.StatusOK
}
