package socketowner

import (
	"encoding/binary"
	"os"

	"golang.org/x/sys/unix"
)

// The list that netstat reads is a run of records, each with its length and kind. A connection
// has an xinpcb_n (XNU's netinet/in_pcb.h) and then an xsocket_n (sys/socketvar.h), packed to 4 bytes.
const (
	kindAt          = 4
	recordHeader    = 8
	recordAlignment = 8

	connectionKind = 0x10
	remotePortAt   = 16
	localPortAt    = 18
	versionAt      = 44
	isIPv4         = 0x1
	remoteAt       = 48
	localAt        = 64
	addressSize    = 16

	socketKind = 0x1
	familyAt   = 40
	uidAt      = 64
)

func owns(s socket) bool {
	// The list may outgrow the size that was just given for it.
	const tries = 3
	for range tries {
		if list, err := unix.SysctlRaw("net.inet.tcp.pcblist_n"); err == nil {
			uid, found := findUID(list, s)
			return found && uid == uint32(os.Geteuid())
		}
	}
	return false
}

func findUID(list []byte, s socket) (uid uint32, found bool) {
	word := binary.NativeEndian.Uint32
	matched := false
	for first := true; len(list) >= recordHeader; first = false {
		size := int(word(list))
		if size < recordHeader || size > len(list) {
			break
		}
		switch kind := word(list[kindAt:]); {
		case first: // it heads the list, and has a count in place of a kind
		case kind == connectionKind:
			matched = size >= localAt+addressSize && socketOf(list) == s
		case kind == socketKind && matched && size >= uidAt+4:
			// The record of a socket that has gone is all zeros, which would read as root's.
			return word(list[uidAt:]), word(list[familyAt:]) != 0
		}
		list = list[min((size+recordAlignment-1)&^(recordAlignment-1), len(list)):]
	}
	return 0, false
}

func socketOf(record []byte) socket {
	local := record[localAt:][:addressSize]
	remote := record[remoteAt:][:addressSize]
	if record[versionAt]&isIPv4 != 0 {
		local = local[addressSize-4:]
		remote = remote[addressSize-4:]
	}
	return socket{endpoint(local, record[localPortAt:]), endpoint(remote, record[remotePortAt:])}
}
