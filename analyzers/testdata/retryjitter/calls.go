package retryjitter

import (
	"net"
	"time"

	"example.com/fixtures/internal/web"
)

func ExpectedStatus(url string, expected int) bool {
	for range 5 {
		if resp, err := web.Client.Head(url); err == nil && resp.StatusCode == expected {
			return true
		}
		time.Sleep(time.Second) // want `^retryjitter: `
	}
	return false
}

func OverConnection(conn net.Conn, command []byte) (err error) {
	for range 5 {
		if _, err = conn.Write(command); err == nil {
			break
		}
		time.Sleep(time.Second) // want `^retryjitter: `
	}
	return err
}

func KeepAlive(conn net.Conn) {
	for {
		conn.Write([]byte("ping"))
		time.Sleep(time.Second)
	}
}
