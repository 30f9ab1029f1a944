package merged

import (
	"context"
	"net/http"
	"time"
)

func newKey() string { return "" }

func sloppy(r *http.Request, send func(*http.Request, any) error) (int, error) {
	for attempt := range 5 {
		key := newKey()
		req, err := http.NewRequest(http.MethodPost, "/charges/"+key, nil)
		if err != nil {
			return 0, err
		}
		if send(req, context.Background()) == nil {
			break
		}
		time.Sleep(2 ^ time.Duration(attempt)*time.Second)
	}
	return 1, nil
}

func second(r *http.Request) error {
	time.Sleep(time.Second)
	return nil
}
