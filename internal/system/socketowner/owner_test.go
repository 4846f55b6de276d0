package socketowner

import (
	"net"
	"runtime"
	"slices"
	"testing"
)

// connect returns the server's end of a connection that dial makes to a listener of the test's.
func connect(t *testing.T, host string, dial func(*net.TCPAddr)) net.Conn {
	listener, err := net.Listen("tcp", net.JoinHostPort(host, "0"))
	if err != nil {
		t.Skip(err)
	}
	defer listener.Close()
	dial(listener.Addr().(*net.TCPAddr))
	conn, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

func TestOurOwnConnectionsAreKnown(t *testing.T) {
	if !slices.Contains([]string{"linux", "darwin", "windows"}, runtime.GOOS) {
		t.Skip("this system is asked for the token")
	}
	if !Supported() {
		t.Error("the owner cannot be told")
	}
	for _, host := range []string{"127.0.0.1", "::1"} {
		t.Run(host, func(t *testing.T) {
			conn := connect(t, host, func(to *net.TCPAddr) {
				client, err := net.DialTCP("tcp", nil, to)
				if err != nil {
					t.Fatal(err)
				}
				t.Cleanup(func() { client.Close() })
			})
			if !Owns(conn) {
				t.Error("it is taken for another account's")
			}
		})
	}
	if pipe, _ := net.Pipe(); Owns(pipe) {
		t.Error("a pipe has an owner")
	}
}
