// Package socketowner tells whether the other end of a TCP connection belongs to the account
// that runs this process. There is a file for each system, which asks that system's own
// table of sockets. Whatever cannot be told counts as another account's.
package socketowner

import (
	"net"
	"net/netip"
)

// Owns reports whether the other end of a connection is a socket of this account, on this computer.
func Owns(conn net.Conn) bool {
	here, isTCP := conn.LocalAddr().(*net.TCPAddr)
	there, isRemoteTCP := conn.RemoteAddr().(*net.TCPAddr)
	if !isTCP || !isRemoteTCP {
		return false
	}
	return owns(socket{local: normalize(there.AddrPort()), remote: normalize(here.AddrPort())})
}

// Supported reports whether [Owns] works here, by trying it on a connection to this process.
func Supported() bool {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return false
	}
	defer listener.Close()
	client, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		return false
	}
	defer client.Close()
	conn, err := listener.Accept()
	if err != nil {
		return false
	}
	defer conn.Close()
	return Owns(conn)
}

// socket names one end of a connection.
type socket struct{ local, remote netip.AddrPort }

// normalize gives an address the one form in which they are compared: an IPv6 socket
// may hold an IPv4 connection.
func normalize(a netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(a.Addr().Unmap().WithZone(""), a.Port())
}
