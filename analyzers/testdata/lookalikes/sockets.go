package lookalikes

import (
	"net"
	"time"
)

// The agent runs on this machine.
func DialAgent(network, path string) (conn net.Conn, err error) {
	addr, err := net.ResolveUnixAddr(network, path)
	if err != nil {
		return nil, err
	}
	for range 3 {
		if conn, err = net.DialTimeout(addr.Network(), addr.String(), time.Second); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return conn, err
}
