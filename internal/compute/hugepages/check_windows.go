package hugepages

import "golang.org/x/sys/windows"

func reserve(bytes int64) (release func() error, err error) {
	block, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return func() error { return windows.VirtualFree(block, 0, windows.MEM_RELEASE) }, err
}
