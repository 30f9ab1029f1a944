package timeoutunit

import (
	"math/rand/v2"
	"net"
	"time"
)

type Seconds int

func (s Seconds) Duration() time.Duration { return time.Duration(s) * time.Second }

type Limits struct {
	RetrySeconds float64
	PauseMillis  int64
	Grace        Seconds
}

const (
	second   = 1000 * 1000 * 1000
	maxPause = 30
)

func ScaledAfterwards(l Limits) {
	pause := time.Duration(l.PauseMillis)
	pause *= time.Millisecond
	time.Sleep(pause)
	time.Sleep(l.Grace.Duration())
	time.Sleep(time.Duration(l.RetrySeconds * float64(time.Second)))
	time.Sleep(time.Duration(l.PauseMillis) * 1000 * 1000)
	time.Sleep(time.Duration(l.PauseMillis*1000) * time.Microsecond)
	time.Sleep(5 * second)
}

func ClampedAsCount(count time.Duration) {
	if count > maxPause {
		count = maxPause
	}
	time.Sleep(count * time.Second)
}

func SameNumberAsFactor(base time.Duration) {
	time.Sleep(base * 2)
	time.Sleep(base/2 + rand.N(base/2))
	time.Sleep(time.Duration(rand.IntN(500)) * time.Millisecond)
	time.Sleep(time.Second + 500*time.Millisecond)
	time.Sleep(24 * 7 * time.Hour)
	time.Sleep(time.Duration(rand.Int64N(int64(pollEvery))))
}

func Ratio(total time.Duration) {
	rounds := total / pollEvery
	time.Sleep(rounds * time.Millisecond)
	time.Sleep(pollEvery / time.Millisecond * time.Millisecond)
	time.Sleep(time.Duration(total.Seconds()) * time.Second)
}

func ExpiredAtOnce(conn net.Conn) error { return conn.SetReadDeadline(time.Now().Add(-1)) }

func RandomCount() {
	time.Sleep(time.Duration(rand.IntN(500))) // want `^timeoutunit: `
}

func SecondsMethod(total time.Duration) {
	time.Sleep(time.Duration(total.Seconds())) // want `^timeoutunit: .*Seconds`
}
