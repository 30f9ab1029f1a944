package timeoutunit

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/redis/go-redis/v9"
)

type Settings struct {
	TimeoutSeconds int
	Grace          int `yaml:"grace_ms"`
	Patience       int
	Idle           time.Duration
}

const defaultLimit = 30

func BareField() *http.Client {
	return &http.Client{Timeout: 5} // want `^timeoutunit: .*5ns`
}

func BareConstant(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, defaultLimit) // want `^timeoutunit: .*30ns`
}

func BareSleep() {
	time.Sleep(250) // want `^timeoutunit: `
}

func BareDial(addr string) (net.Conn, error) {
	return net.DialTimeout("tcp", addr, 10) // want `^timeoutunit: `
}

func BareInLibrary() *redis.Client {
	return redis.NewClient(&redis.Options{ReadTimeout: 3}) // want `^timeoutunit: `
}

func BareInResty() *resty.Client {
	return resty.New().SetRetryWaitTime(200) // want `^timeoutunit: `
}

func UnitInName(s Settings) *http.Client {
	return &http.Client{Timeout: time.Duration(s.TimeoutSeconds)} // want `^timeoutunit: .*TimeoutSeconds`
}

func UnitInTag(s Settings) <-chan time.Time {
	return time.After(time.Duration(s.Grace)) // want `^timeoutunit: .*grace_ms`
}

func UnitInParameter(conn net.Conn, waitMillis int) error {
	return conn.SetDeadline(time.Now().Add(time.Duration(waitMillis))) // want `^timeoutunit: .*waitMillis`
}

const pollEvery = 2 * time.Second

func ConstantScaledTwice() *time.Ticker {
	return time.NewTicker(pollEvery * time.Second) // want `^timeoutunit: .*multiplies a duration`
}

func ParsedScaledTwice(text string) {
	if limit, err := time.ParseDuration(text); err == nil {
		time.Sleep(limit * time.Millisecond) // want `^timeoutunit: .*multiplies a duration`
	}
}

func UnitAdded() *http.Server {
	return &http.Server{ReadTimeout: 10 + time.Second} // want `^timeoutunit: .*adds a unit`
}

func CountTimesUnit(s Settings) {
	time.Sleep(defaultLimit * time.Second)
	time.Sleep(time.Duration(s.TimeoutSeconds) * time.Second)
	time.Sleep(time.Duration(s.Grace * int(time.Millisecond)))
	time.Sleep(time.Duration(float64(s.TimeoutSeconds) * 1e9))
	time.Sleep(time.Duration(s.Idle.Milliseconds()) * time.Millisecond)
	time.Sleep(s.Idle / time.Second * time.Second)
	time.Sleep(5 * time.Nanosecond)
}

func Sentinels() (*http.Client, *redis.Client) {
	return &http.Client{Timeout: 0}, redis.NewClient(&redis.Options{ReadTimeout: -1})
}

func UnknownUnit(s Settings) {
	time.Sleep(time.Duration(s.Patience))
	time.Sleep(s.Idle * time.Second)
}

func NoWait(total time.Duration, s Settings) string {
	return fmt.Sprint(total/3, time.Duration(s.TimeoutSeconds), total+1)
}

func ScaledByCallee() { pauseFor(5) }

func pauseFor(count time.Duration) { time.Sleep(count * time.Second) }
