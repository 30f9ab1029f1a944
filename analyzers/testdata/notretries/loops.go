// Package notretries holds loops that repeat a call and are no retries. No rule reports them.
package notretries

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/redis/go-redis/v9"
	"k8s.io/apimachinery/pkg/util/wait"

	"example.com/fixtures/internal/web"
)

type page struct {
	Next  string
	State string
}

func fetch(url string) (p page, err error) {
	resp, err := web.Client.Get(url)
	if err != nil {
		return p, err
	}
	defer resp.Body.Close()
	return p, json.NewDecoder(resp.Body).Decode(&p)
}

func Pagination(url string) error {
	for url != "" {
		p, err := fetch(url)
		if err != nil {
			return err
		}
		url = p.Next
		time.Sleep(time.Second)
	}
	return nil
}

func FanOut(ctx context.Context, hooks []string, event []byte) {
	for _, hook := range hooks {
		if err := web.Send(ctx, http.MethodPost, hook, bytes.NewReader(event), nil); err != nil {
			time.Sleep(time.Second)
			continue
		}
		log.Print("sent to ", hook)
	}
}

func Failover(mirrors []string) (err error) {
	for i := 0; i < len(mirrors); i++ {
		if err = web.Load(mirrors[i]); err == nil {
			break
		}
	}
	return err
}

func FailoverThroughConstants() (err error) {
	for _, region := range []string{"eu", "us", "ap"} {
		if err = web.Load("https://" + region + ".example.com"); err == nil {
			break
		}
	}
	return err
}

func UntilExported(url string) error {
	for {
		p, err := fetch(url)
		if err != nil || p.State == "done" {
			return err
		}
		time.Sleep(time.Second)
	}
}

func UntilChildListens(port int) {
	for {
		if conn, err := net.Dial("tcp", fmt.Sprintf("127.0.0.1:%d", port)); err == nil {
			conn.Close()
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func Periodic(url string) {
	for {
		if err := web.Load(url); err != nil {
			log.Print(err)
		}
		time.Sleep(time.Minute)
	}
}

func PeriodicWithKubernetes(url string, stop <-chan struct{}) {
	wait.Until(func() { log.Print(web.Load(url)) }, time.Minute, stop)
}

func Consumer(ctx context.Context, urls <-chan string) {
	for url := range urls {
		if web.Get(ctx, url) != nil {
			time.Sleep(time.Second)
		}
	}
}

func AcceptLoop(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		go conn.Close()
	}
}

func CompareAndSwap(ctx context.Context, db *sql.DB) error {
	for {
		var version int
		if err := db.QueryRowContext(ctx, "SELECT version FROM counters").Scan(&version); err != nil {
			return err
		}
		result, err := db.ExecContext(ctx, "UPDATE counters SET version = $1 + 1 WHERE version = $1", version)
		if err != nil {
			return err
		}
		if changed, _ := result.RowsAffected(); changed == 1 {
			return nil
		}
	}
}

func OptimisticTransaction(ctx context.Context, cache *redis.Client, change func(*redis.Tx) error) error {
	for {
		if err := cache.Watch(ctx, change, "counter"); !errors.Is(err, redis.TxFailedErr) {
			return err
		}
	}
}

func TakeLease(ctx context.Context, leases *redis.Client) error {
	for {
		won, err := leases.SetNX(ctx, "lease", "me", time.Minute).Result()
		if won || err != nil {
			return err
		}
		time.Sleep(time.Second)
	}
}

func Interrupted(file *os.File, buffer []byte) (int, error) {
	for {
		if n, err := file.Read(buffer); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}

func Prompt(ctx context.Context, url string) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if web.Send(ctx, http.MethodPost, url, strings.NewReader(lines.Text()), nil) == nil {
			return
		}
		fmt.Println("Wrong code. Try again.")
	}
}

func FreePort() net.Listener {
	for port := 8000; ; port++ {
		if listener, err := net.Listen("tcp", ":"+strconv.Itoa(port)); err == nil {
			return listener
		}
	}
}

func FreeName(ctx context.Context, db *sql.DB, base string) string {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s-%d", base, n)
		if _, err := db.ExecContext(ctx, "INSERT INTO names VALUES ($1)", name); err == nil {
			return name
		}
	}
}

func LocalFile(name string) {
	for os.Remove(name) != nil {
		time.Sleep(time.Second)
	}
}
