package retrycap

import (
	"context"
	"database/sql"
	"errors"
	"log"
	"net"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

const stock = "https://stock.example.com/levels"

func Loop() {
	for web.Load(stock) != nil { // want `^retrycap: .*without limit`
		time.Sleep(pace.Delay(3))
	}
}

func Goto(db *sql.DB) {
again:
	if _, err := db.Exec("DELETE FROM carts"); err != nil { // want `^retrycap: `
		time.Sleep(pace.Delay(3))
		goto again
	}
}

func Recursion(addr string) net.Conn {
	conn, err := net.Dial("tcp", addr) // want `^retrycap: `
	if err != nil {
		time.Sleep(pace.Delay(3))
		return Recursion(addr)
	}
	return conn
}

func MutualRecursion() {
	if err := web.Load(stock); err != nil { // want `^retrycap: `
		recoverFrom(err)
	}
}

func recoverFrom(err error) {
	log.Print(err)
	time.Sleep(pace.Delay(3))
	MutualRecursion()
}

func attempts(yield func(int) bool) {
	for n := 0; yield(n); n++ {
		time.Sleep(pace.Delay(n))
	}
}

func Iterator() {
	for range attempts {
		if web.Load(stock) == nil { // want `^retrycap: `
			break
		}
	}
}

func persist(op func() error) {
	for n := 0; op() != nil; n++ { // want `^retrycap: `
		time.Sleep(pace.Delay(n))
	}
}

func Helper() { persist(func() error { return web.Load(stock) }) }

func Requeue(ctx context.Context, jobs chan string) {
	for job := range jobs {
		if err := web.Get(ctx, job); err != nil { // want `^retrycap: .*queue`
			if pace.Wait(ctx, 3) != nil {
				return
			}
			jobs <- job
		}
	}
}

func FailoverRounds(replicas []string) {
	for round := 0; ; round++ {
		for _, replica := range replicas {
			if web.Load(replica) == nil { // want `^retrycap: `
				return
			}
		}
		time.Sleep(pace.Delay(round))
	}
}

func CounterSkipped() error {
	for failures := 0; failures < 5; {
		resp, err := web.Client.Get(stock) // want `^retrycap: .*advance the count`
		time.Sleep(pace.Delay(failures))
		if err != nil {
			continue
		}
		resp.Body.Close()
		if resp.StatusCode < 500 {
			return nil
		}
		failures++
	}
	return errors.New("stock is down")
}

func CounterReset() error {
	for {
		failures := 0
		err := web.Load(stock) // want `^retrycap: `
		if failures++; err == nil || failures > 5 {
			return err
		}
		time.Sleep(pace.Delay(failures))
	}
}

func untilDone(ctx context.Context, url string) error {
	for n := 0; web.Get(ctx, url) != nil; n++ {
		if err := pace.Wait(ctx, n); err != nil {
			return err
		}
	}
	return nil
}

func CallerHasNoDeadline() error {
	return untilDone(context.Background(), stock) // want `^retrycap: `
}

func TestedAtTheTop() error {
	for err := web.Load(stock); err != nil; err = web.Load(stock) { // want `^retrycap: `
		time.Sleep(pace.Delay(3))
	}
	return nil
}
