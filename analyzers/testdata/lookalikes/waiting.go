package lookalikes

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

// The message says that this waits for a service.
func Gate(url string) {
	for web.Load(url) != nil {
		log.Println("the index is not ready")
		time.Sleep(time.Second)
	}
}

// A connection that is closed unused shows only that something listens.
func Knock(addr string) bool {
	for range 50 {
		if conn, err := net.Dial("tcp", addr); err == nil {
			conn.Close()
			return true
		}
		time.Sleep(time.Second)
	}
	return false
}

type Bucket interface{ Stat(name string) error }

// Only one particular answer leads back, so no outage brings a crowd here.
func Appear(b Bucket, name string) (err error) {
	for range 5 {
		if err = b.Stat(name); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

// Each dial serves a new connection.
func Bridge(listener net.Listener, upstream string, pipe func(a, b net.Conn)) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		server, err := net.DialTimeout("tcp", upstream, time.Second)
		if err != nil {
			client.Close()
			continue
		}
		go pipe(client, server)
	}
}

// The registration goes on until an operator grants access.
func Enrol(ctx context.Context) {
	for attempt := 0; ; attempt++ {
		req, _ := http.NewRequestWithContext(ctx, http.MethodPut, "https://fleet.example/members/7", nil)
		if resp, err := web.Client.Do(req); err == nil && resp.StatusCode == http.StatusOK {
			return
		}
		if pace.Wait(ctx, attempt) != nil {
			return
		}
	}
}

// The pause only keeps a consumer from spinning.
func Drain(ctx context.Context, queue string) {
	for cursor := ""; ; {
		req, _ := http.NewRequestWithContext(ctx, http.MethodGet, queue+cursor, nil)
		resp, err := web.Client.Do(req)
		if err == nil {
			cursor = resp.Header.Get("Cursor")
		} else if pace.For(ctx, time.Second) != nil {
			return
		}
	}
}

// A link that is dialled again in the background has no use for a cap.
func KeepLinked(addr string, use func(net.Conn)) {
	for attempt := 0; ; attempt++ {
		if conn, err := net.Dial("tcp", addr); err == nil {
			use(conn)
			return
		}
		time.Sleep(pace.Delay(attempt))
	}
}

// A check on a ticker is a poll.
func Installed(ctx context.Context) error {
	ticker := time.NewTicker(10 * time.Minute)
	defer ticker.Stop()
	for web.Get(ctx, "https://fleet.example/mesh") != nil {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// The loop never looks at the status, and the next page is all that it goes back for.
func Departments() error {
	for token := ""; ; {
		resp, err := web.Client.Get("https://staff.example/departments?page=" + token)
		if err != nil {
			return err
		}
		var page struct {
			More bool
			Next string
		}
		if err := json.NewDecoder(resp.Body).Decode(&page); err != nil || !page.More {
			return err
		}
		token = page.Next
	}
}

// The server says in its answer whether to go on.
func DeviceToken() error {
	for {
		resp, err := web.Client.Get("https://id.example/device")
		if err != nil || resp.StatusCode == http.StatusOK {
			return err
		}
		var answer struct{ Error string }
		if json.NewDecoder(resp.Body).Decode(&answer); answer.Error != "authorization_pending" {
			return errors.New(answer.Error)
		}
		time.Sleep(pace.Delay(5))
	}
}

type peer struct{ url string }

func (p *peer) call() error {
	err := web.Load(p.url)
	if err != nil {
		go p.rejoin()
	}
	return err
}

// A failed call starts this again, which is no further attempt of that call.
func (p *peer) rejoin() {
	for attempt := 0; ; attempt++ {
		if conn, err := net.Dial("tcp", p.url); err == nil {
			go io.Copy(io.Discard, conn)
			p.call()
			return
		}
		time.Sleep(pace.Delay(attempt))
	}
}

// A steady check until the time is up waits for something to come up.
func UpWithin(limit time.Duration) bool {
	for start := time.Now(); time.Since(start) < limit; time.Sleep(2 * time.Second) {
		if web.Load("https://vm.example/") == nil {
			return true
		}
	}
	return false
}

func IsConflict(err error) bool { return err != nil }

// A lost compare-and-swap is no failure of the server.
func Swap() (err error) {
	for range 5 {
		if err = web.Load("https://config.example/map"); !IsConflict(err) {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

// A lock is waited for.
func AcquireLock() (err error) {
	for range 30 {
		if err = web.Load("https://locks.example/7"); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func StartShipping(urls chan string) { go shipAll(urls) }

func shipAll(urls chan string) {
	for url := range urls {
		ship(url)
	}
}

// Nobody waits for this, and a cap would only lose the batch.
func ship(url string) {
	for attempt := 0; web.Load(url) != nil; attempt++ {
		time.Sleep(pace.Delay(attempt))
	}
}
