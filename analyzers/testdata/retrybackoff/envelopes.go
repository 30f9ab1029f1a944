package retrybackoff

import (
	"encoding/json"
	"errors"

	"example.com/fixtures/internal/web"
)

func CountsErrors(url string) error {
	for range 4 {
		resp, err := web.Client.Get(url) // want `^retrybackoff: `
		if err != nil {
			continue
		}
		var answer struct{ Errors []string }
		_ = json.NewDecoder(resp.Body).Decode(&answer)
		if len(answer.Errors) > 0 {
			continue
		}
		return nil
	}
	return errors.New("gave up")
}
