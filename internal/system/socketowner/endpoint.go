//go:build linux || darwin || windows

package socketowner

import (
	"encoding/binary"
	"net/netip"
)

// endpoint reads an address of 4 or 16 bytes, and a port, both in network order.
func endpoint(address, port []byte) netip.AddrPort {
	ip, _ := netip.AddrFromSlice(address) // one of another length equals no socket's
	return normalize(netip.AddrPortFrom(ip, binary.BigEndian.Uint16(port)))
}
