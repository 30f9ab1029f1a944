package lookalikes

import (
	"bufio"
	"errors"
	"log"
	"net"
	"net/http"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

// The channel may be that of a context with a deadline.
func untilStopped(stop <-chan struct{}) error {
	for attempt := 0; ; attempt++ {
		err := web.Load("https://shop.example/prices")
		if err == nil {
			return nil
		}
		select {
		case <-stop:
			return err
		case <-time.After(pace.Delay(attempt)):
		}
	}
}

func neverStopped() {
	for attempt := 0; web.Load("https://shop.example/prices") != nil; attempt++ { // want `^retrycap: `
		time.Sleep(pace.Delay(attempt))
	}
}

type link struct {
	address string
	quit    chan struct{}
}

func (l *link) run() {
	for conn := l.connect(); conn != nil; conn = l.connect() {
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			log.Print(lines.Text())
		}
		conn.Close()
	}
}

// A lasting link is meant to try, at a pace, until it is stopped.
func (l *link) connect() net.Conn {
	for attempt := 0; ; attempt++ {
		if conn, err := net.DialTimeout("tcp", l.address, time.Second); err == nil {
			return conn
		}
		select {
		case <-l.quit:
			return nil
		case <-time.After(pace.Delay(attempt)):
		}
	}
}

var errBusy = errors.New("busy")

// An attempt that ends in the sentinel is not counted.
func skipsCount() (err error) {
	for failures := 0; failures < 3; {
		if err = web.Load("https://shop.example/prices"); err == nil { // want `^retrycap: `
			break
		}
		time.Sleep(pace.Delay(failures))
		if errors.Is(err, errBusy) {
			continue
		}
		failures++
	}
	return err
}

// The loop's own statement counts the attempt that continue cuts short.
func keepsCount() (err error) {
	for attempt := range 3 {
		if err = web.Load("https://shop.example/prices"); err == nil {
			break
		}
		time.Sleep(pace.Delay(attempt))
		if errors.Is(err, errBusy) {
			continue
		}
		log.Print(err)
	}
	return err
}

type account struct {
	token string
	renew func() string
}

// A server that refuses every token keeps this going for ever.
func (a *account) orders() (*http.Response, error) {
	resp, err := a.send() // want `^retrycap: `
	if err != nil || resp.StatusCode != http.StatusUnauthorized {
		return resp, err
	}
	resp.Body.Close()
	a.token = a.renew()
	return a.orders()
}

// The flag allows one renewal.
func (a *account) ordersOnce(renewed bool) (*http.Response, error) {
	resp, err := a.send()
	if err != nil || resp.StatusCode != http.StatusUnauthorized || renewed {
		return resp, err
	}
	resp.Body.Close()
	a.token = a.renew()
	return a.ordersOnce(true)
}

func (a *account) send() (*http.Response, error) {
	req, err := http.NewRequest(http.MethodGet, "https://shop.example/orders", nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Authorization", "Bearer "+a.token)
	return web.Client.Do(req)
}
