package retryjitter

import (
	"encoding/json"
	"errors"
	"time"

	"example.com/fixtures/internal/web"
)

type envelope struct {
	ErrCode int
	State   string
}

// The API answers 200 and puts its failures in the body.
func TokenInEnvelope(url string) error {
	for range 3 {
		if resp, err := web.Client.Get(url); err == nil {
			var answer envelope
			err = json.NewDecoder(resp.Body).Decode(&answer)
			resp.Body.Close()
			if err == nil && answer.ErrCode == 0 {
				return nil
			}
		}
		time.Sleep(time.Second) // want `^retryjitter: GET in TokenInEnvelope`
	}
	return errors.New("no token")
}

// A state that has yet to change is no failure.
func ExportInEnvelope(url string) error {
	for range 3 {
		if resp, err := web.Client.Get(url); err == nil {
			var answer envelope
			err = json.NewDecoder(resp.Body).Decode(&answer)
			resp.Body.Close()
			if err == nil && answer.ErrCode == 0 && answer.State == "done" {
				return nil
			}
		}
		time.Sleep(time.Second)
	}
	return errors.New("no export")
}
