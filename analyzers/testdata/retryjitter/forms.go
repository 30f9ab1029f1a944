package retryjitter

import (
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/cenkalti/backoff/v4"

	"example.com/fixtures/internal/web"
)

var schedule = []time.Duration{time.Second, 5 * time.Second, time.Minute}

func FirstCallBeforeTable(url string) error {
	err := web.Load(url)
	for _, pause := range schedule {
		if err == nil {
			break
		}
		time.Sleep(pause) // want `^retryjitter: `
		err = web.Load(url)
	}
	return err
}

func ChecksSize(url string, size int64) error {
	return backoff.Retry(func() error { // want `^retryjitter: `
		resp, err := web.Client.Get(url)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		data, _ := io.ReadAll(resp.Body)
		if int64(len(data)) != size {
			return errors.New("cut short")
		}
		return nil
	}, backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Second), 3))
}

// A count of items is a state.
func UntilAllListed(url string, want int) error {
	return backoff.Retry(func() error {
		resp, err := web.Client.Get(url)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		var replicas []string
		_ = json.NewDecoder(resp.Body).Decode(&replicas)
		if len(replicas) != want {
			return errors.New("some are missing")
		}
		return nil
	}, backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Second), 3))
}
