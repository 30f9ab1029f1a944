// Package retrycontract holds contracts that their own function settles.
package retrycontract

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
)

var client = &http.Client{Timeout: time.Minute}

func send(ctx context.Context, method, key string) error {
	req, err := http.NewRequestWithContext(ctx, method, "https://pay.internal/payouts", nil)
	if err != nil {
		return err
	}
	req.Header.Set("Idempotency-Key", key)
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// retry is right by every other rule.
func retry(ctx context.Context, attempts int, op func() error) error {
	for attempt := 1; ; attempt++ {
		err := op()
		if err == nil || attempt >= attempts {
			return err
		}
		if err := pause(ctx); err != nil {
			return err
		}
	}
}

//retrylint:contract sends=2 deadline=12s key // all three are kept
func Kept(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeout(ctx, 12*time.Second)
	defer cancel()
	return retry(ctx, 2, func() error { return send(ctx, "POST", id) })
}

//retrylint:contract sends=2
func OneTooMany(ctx context.Context, id string) error {
	return retry(ctx, 3, func() error {
		return send(ctx, "POST", id) // want `^retrycontract: the contract sends=2 of OneTooMany is broken: POST in send can be sent 3 times \(3 by retry in retrycontract.retry\)$`
	})
}

//retrylint:contract sends=1
func WrittenTwice(ctx context.Context) error {
	err := send(ctx, "GET", "") // want `sends=1 of WrittenTwice is broken: GET in send can be sent 2 times \(2 by repeated call in`
	if _, ok := errors.AsType[net.Error](err); ok {
		return send(ctx, "GET", "")
	}
	return err
}

//retrylint:contract sends=1
func ReadWriteRead(ctx context.Context, id string) error {
	if err := send(ctx, "GET", ""); err != nil {
		return err
	}
	if err := send(ctx, "POST", id); err != nil {
		return err
	}
	return send(ctx, "GET", "")
}

//retrylint:contract sends=2
func SDKDefault(ctx context.Context) error {
	_, err := sqs.New(sqs.Options{}).SendMessage(ctx, &sqs.SendMessageInput{}) // want `sends=2 of SDKDefault is broken: SendMessage in SDKDefault can be sent 3 times \(3 by AWS SDK\)`
	return err
}

//retrylint:contract sends=2
func CountFromEnvironment(ctx context.Context, id string) error {
	attempts, _ := strconv.Atoi(os.Getenv("ATTEMPTS"))
	return retry(ctx, attempts, func() error {
		return send(ctx, "POST", id) // want `sends=2 of CountFromEnvironment cannot be proved: .* whose count is not a constant`
	})
}

//retrylint:contract deadline=12s
func LongDeadline(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 13*time.Second)
	defer cancel()
	return send(ctx, "GET", "") // want `deadline=12s of LongDeadline is broken: GET in send has a deadline of 13s`
}

//retrylint:contract deadline=12s
func DeadlineForEachAttempt(ctx context.Context) error {
	return retry(ctx, 2, func() error {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		return send(ctx, "GET", "") // want `deadline=12s of DeadlineForEachAttempt is broken: GET in send gets a new deadline in each attempt`
	})
}

//retrylint:contract deadline=90s
func DeadlineForEachCall(ctx context.Context, id string) error {
	if err := send(ctx, "GET", ""); err != nil {
		return err
	}
	return send(ctx, "POST", id) // want `deadline=1m30s of DeadlineForEachCall cannot be proved: POST in send has a deadline of its own`
}

//retrylint:contract deadline=90s
func DeadlineForEachItem(ctx context.Context, ids []string) error {
	for _, id := range ids {
		if err := send(ctx, "POST", id); err != nil { // want `deadline=1m30s of DeadlineForEachItem cannot be proved`
			return err
		}
	}
	return nil
}

//retrylint:contract key
func NewKeyEachTime(ctx context.Context) error {
	return retry(ctx, 2, func() error {
		return send(ctx, "POST", rand.Text()) // want `^retrycontract: the contract key of NewKeyEachTime is broken: .* has a new Idempotency-Key` `^idempotencykey: `
	})
}

//retrylint:contract sends=3
func unwired(ctx context.Context, attempts int) error {
	return retry(ctx, attempts, func() error {
		return send(ctx, "GET", "") // want `sends=3 of unwired cannot be proved`
	})
}

//retrylint:contract sends=3
func counted(ctx context.Context, attempts int) error {
	return retry(ctx, attempts, func() error { return send(ctx, "GET", "") })
}

func WiredWell(ctx context.Context) error { return counted(ctx, 3) }

func WiredBadly(ctx context.Context) error {
	return counted(ctx, 4) // want `sends=3 of counted is broken as it is wired here: GET in send can be sent 4 times`
}

func CallsWhatIsReported(ctx context.Context) error { return WiredBadly(ctx) }

func HandsItOn() func(context.Context, int) error { // want `sends=3 of counted cannot be proved: it depends on what counted is given`
	return counted
}
