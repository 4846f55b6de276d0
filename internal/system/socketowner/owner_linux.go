package socketowner

import (
	"bufio"
	"encoding/binary"
	"encoding/hex"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// owner is the account that holds a socket.
type owner struct {
	uid  uint32
	open bool // some process still has it
}

func owns(s socket) bool {
	// sock_diag takes microseconds and /proc milliseconds, but sandboxes may have only the latter.
	h, found := querySockDiag(s)
	if !found {
		h, found = readProcTables(s)
	}
	// A socket that has been closed may be listed as root's, whoever had it.
	return found && h.uid == uint32(os.Geteuid()) && (h.open || h.uid != 0)
}

// The structures of sock_diag(7), from linux/inet_diag.h.
type (
	diagID struct {
		LocalPort, RemotePort [2]byte
		Local, Remote         [16]byte
		Interface             uint32
		Cookie                uint64
	}
	diagRequest struct {
		Header                          unix.NlMsghdr
		Family, Protocol, Extensions, _ uint8
		States                          uint32
		ID                              diagID
	}
	diagReply struct {
		Header                             unix.NlMsghdr
		Family, State, Timer, Retransmits  uint8
		ID                                 diagID
		Expires, Unread, Unsent, UID, Node uint32
	}
)

const noCookie = ^uint64(0)

// querySockDiag looks a socket up by sock_diag.
func querySockDiag(s socket) (h owner, found bool) {
	request := diagRequest{Family: unix.AF_INET6, Protocol: unix.IPPROTO_TCP, ID: diagID{Cookie: noCookie}}
	request.Header = unix.NlMsghdr{
		Len:   uint32(binary.Size(request)),
		Type:  unix.SOCK_DIAG_BY_FAMILY,
		Flags: unix.NLM_F_REQUEST,
	}
	if s.local.Addr().Is4() {
		request.Family = unix.AF_INET
	}
	copy(request.ID.Local[:], s.local.Addr().AsSlice())
	copy(request.ID.Remote[:], s.remote.Addr().AsSlice())
	binary.BigEndian.PutUint16(request.ID.LocalPort[:], s.local.Port())
	binary.BigEndian.PutUint16(request.ID.RemotePort[:], s.remote.Port())

	// The kernel has answered by the time that the write returns, so the read need never wait.
	const socketType = unix.SOCK_DGRAM | unix.SOCK_CLOEXEC | unix.SOCK_NONBLOCK
	fd, err := unix.Socket(unix.AF_NETLINK, socketType, unix.NETLINK_SOCK_DIAG)
	if err != nil {
		return h, false
	}
	defer unix.Close(fd)
	message, _ := binary.Append(nil, binary.NativeEndian, request) // its size is fixed
	if _, err := unix.Write(fd, message); err != nil {
		return h, false
	}

	var reply diagReply
	message = make([]byte, binary.Size(reply))
	if n, err := unix.Read(fd, message); err != nil || n < len(message) {
		return h, false
	}
	_, _ = binary.Decode(message, binary.NativeEndian, &reply) // it has the right size
	// Without such a connection the kernel gives any listener on its port, which has no remote port.
	found = reply.Header.Type == unix.SOCK_DIAG_BY_FAMILY && reply.ID.RemotePort == request.ID.RemotePort
	return owner{uid: reply.UID, open: reply.Node != 0}, found
}

// readProcTables looks a socket up in /proc.
func readProcTables(s socket) (h owner, found bool) {
	// A table is not read at one instant, so a row can be missed while others come and go.
	const tries = 3
	for range tries {
		for _, path := range []string{"/proc/self/net/tcp", "/proc/self/net/tcp6"} {
			h, found = readProcTable(path, s)
			if found {
				return h, true
			}
		}
	}
	return h, false
}

func readProcTable(path string, s socket) (h owner, found bool) {
	const localColumn, remoteColumn, uidColumn, inodeColumn = 1, 2, 7, 9
	table, err := os.Open(path)
	if err != nil {
		return h, false
	}
	defer table.Close()
	for rows := bufio.NewScanner(table); rows.Scan(); {
		row := strings.Fields(rows.Text())
		if len(row) <= inodeColumn {
			continue
		}
		listed := socket{local: parseEndpoint(row[localColumn]), remote: parseEndpoint(row[remoteColumn])}
		if listed == s {
			uid, err := strconv.ParseUint(row[uidColumn], 10, 32)
			return owner{uid: uint32(uid), open: row[inodeColumn] != "0"}, err == nil
		}
	}
	return h, false
}

// parseEndpoint reads one such as "0100007F:15B3", whose address is printed as native 32-bit words.
func parseEndpoint(text string) netip.AddrPort {
	data, err := hex.DecodeString(strings.Replace(text, ":", "", 1))
	if err != nil || len(data)%4 != 2 {
		return netip.AddrPort{}
	}
	address, port := data[:len(data)-2], data[len(data)-2:]
	for word := range slices.Chunk(address, 4) {
		binary.NativeEndian.PutUint32(word, binary.BigEndian.Uint32(word))
	}
	return endpoint(address, port)
}
