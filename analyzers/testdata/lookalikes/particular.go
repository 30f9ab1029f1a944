package lookalikes

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/cenkalti/backoff/v4"
)

var ErrStale = errors.New("changed since it was read")

type Versioned interface {
	Swap(ctx context.Context, key string) error
}

// Only a lost race leads back.
func Retitle(ctx context.Context, store Versioned, key string) error {
	return backoff.Retry(func() error {
		err := store.Swap(ctx, key)
		if err != nil && !errors.Is(err, ErrStale) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.NewExponentialBackOff())
}

// The goroutine watches for a peer to come back.
func Monitor(check func() error) {
	go func() {
		for check() != nil {
			time.Sleep(time.Second)
		}
	}()
}

// One process waits for its own database.
func OpenAccounts(db *sql.DB) (err error) {
	for range 30 {
		if err = db.Ping(); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

// Each pass tries another source port.
func FromLowPort(addr string) (conn net.Conn, err error) {
	for range 100 {
		dialer := net.Dialer{Timeout: time.Second, LocalAddr: &net.TCPAddr{Port: rand.IntN(1024)}}
		if conn, err = dialer.Dial("tcp", addr); err == nil {
			break
		}
	}
	return conn, err
}

type Hook interface{ Fire() error }

// Nobody waits for the outcome.
func Insist(hook Hook) {
	for hook.Fire() != nil {
		time.Sleep(rand.N(time.Minute))
	}
}

// The metadata client has a limit of its own.
func OwnZone() (*imds.GetRegionOutput, error) {
	return imds.New(imds.Options{}).GetRegion(context.Background(), &imds.GetRegionInput{})
}

// Signing sends nothing.
func Sign(_ context.Context, creds aws.Credentials, req *http.Request) error {
	return v4.NewSigner().SignHTTP(context.Background(), creds, req, "", "es", "eu-west-1", time.Now())
}
