package socketowner

import (
	"net"
	"net/netip"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// dialAs connects a socket of an account, by IPv4 from a socket of either family.
func dialAs(t *testing.T, uid, family int, to *net.TCPAddr) *os.File {
	fd, err := unix.Socket(family, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		t.Skip(err)
	}
	client := os.NewFile(uintptr(fd), "client")
	t.Cleanup(func() { client.Close() })
	if err := client.Chown(uid, -1); err != nil {
		t.Skip("only root can give a socket to another account: ", err)
	}
	var address unix.Sockaddr = &unix.SockaddrInet4{Port: to.Port, Addr: [4]byte(to.IP.To4())}
	if family == unix.AF_INET6 {
		address = &unix.SockaddrInet6{Port: to.Port, Addr: [16]byte(to.IP.To16())}
	}
	if err := unix.Connect(fd, address); err != nil {
		t.Fatal(err)
	}
	return client
}

func TestWhoseSocketItIs(t *testing.T) {
	us := os.Geteuid()
	for name, c := range map[string]struct{ uid, family int }{
		"ours": {us, unix.AF_INET}, "ours, dual stack": {us, unix.AF_INET6},
		"another's": {us + 1, unix.AF_INET}, "another's, dual stack": {us + 1, unix.AF_INET6},
	} {
		t.Run(name, func(t *testing.T) {
			var client *os.File
			conn := connect(t, "127.0.0.1", func(to *net.TCPAddr) { client = dialAs(t, c.uid, c.family, to) })
			if Owns(conn) != (c.uid == us) {
				t.Errorf("Owns gives %v", Owns(conn))
			}
			s := socket{
				local:  netip.MustParseAddrPort(conn.RemoteAddr().String()),
				remote: netip.MustParseAddrPort(conn.LocalAddr().String()),
			}
			want := owner{uid: uint32(c.uid), open: true}
			if got, _ := readProcTables(s); got != want {
				t.Errorf("the tables give %+v", got)
			}
			if got, found := querySockDiag(s); !found {
				t.Log("this kernel has no sock_diag")
			} else if got != want {
				t.Errorf("the kernel gives %+v", got)
			}

			// A request can still be read after its sender has gone.
			client.Close()
			_, _ = conn.Read(make([]byte, 1))
			conn.Close()
			if c.uid != us && owns(s) {
				t.Error("once closed, it is taken for ours")
			}
		})
	}
}

func TestAListenerDoesNotStandForAConnection(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	address := netip.MustParseAddrPort(listener.Addr().String())
	if owns(socket{address, address}) {
		t.Error("a connection that does not exist is ours")
	}
}
