package socketowner

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"
)

var getExtendedTCPTable = windows.NewLazySystemDLL("iphlpapi.dll").NewProc("GetExtendedTcpTable")

// ownerPIDConnections is the table's class, TCP_TABLE_OWNER_PID_CONNECTIONS.
const ownerPIDConnections = 4

// layouts has the offsets of MIB_TCPROW_OWNER_PID and MIB_TCP6ROW_OWNER_PID, from tcpmib.h.
var layouts = []struct {
	family                                         uintptr
	size, addressSize                              int
	local, localPort, remote, remotePort, ownerPID int
}{
	{
		family: windows.AF_INET, size: 24, addressSize: 4,
		local: 4, localPort: 8, remote: 12, remotePort: 16, ownerPID: 20,
	},
	{
		family: windows.AF_INET6, size: 56, addressSize: 16,
		local: 0, localPort: 20, remote: 24, remotePort: 44, ownerPID: 52,
	},
}

func owns(s socket) bool {
	for _, l := range layouts {
		for row := range slices.Chunk(connections(l.family, l.size), l.size) {
			local := endpoint(row[l.local:][:l.addressSize], row[l.localPort:])
			remote := endpoint(row[l.remote:][:l.addressSize], row[l.remotePort:])
			if (socket{local, remote}) == s {
				return ownsProcess(binary.NativeEndian.Uint32(row[l.ownerPID:]))
			}
		}
	}
	return false
}

// connections returns the rows of a family's table, or none if it cannot be had.
func connections(family uintptr, rowSize int) []byte {
	const countSize, tries = 4, 5 // the table may grow between two calls
	if getExtendedTCPTable.Find() != nil {
		return nil
	}
	size := uint32(64 << 10)
	for range tries {
		table := make([]byte, size)
		status, _, _ := getExtendedTCPTable.Call(
			uintptr(unsafe.Pointer(&table[0])),
			uintptr(unsafe.Pointer(&size)),
			0, // unsorted
			family,
			ownerPIDConnections,
			0, // reserved
		)
		if status == 0 {
			return table[countSize:][:int(binary.NativeEndian.Uint32(table))*rowSize]
		}
		if windows.Errno(status) != windows.ERROR_INSUFFICIENT_BUFFER {
			break
		}
	}
	return nil
}

func ownsProcess(pid uint32) bool {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return false
	}
	defer windows.CloseHandle(process)
	var token windows.Token
	if windows.OpenProcessToken(process, windows.TOKEN_QUERY, &token) != nil {
		return false
	}
	defer token.Close()
	theirs, err := token.GetTokenUser()
	if err != nil {
		return false
	}
	ours, err := windows.GetCurrentProcessToken().GetTokenUser()
	return err == nil && ours.User.Sid.Equals(theirs.User.Sid)
}
