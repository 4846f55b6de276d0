package hugepages

import "golang.org/x/sys/windows"

func reserve(bytes int64) (release func() error, err error) {
	const kind = windows.MEM_RESERVE | windows.MEM_COMMIT
	block, err := windows.VirtualAlloc(0, uintptr(bytes), kind, windows.PAGE_READWRITE)
	return func() error { return windows.VirtualFree(block, 0, windows.MEM_RELEASE) }, err
}
