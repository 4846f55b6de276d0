package hugepages

import (
	"os"
	"syscall"
	"unsafe"
)

func adviseHugePages(memory []byte) {
	// Advice must start on a page. Where it is refused, the table works as it is.
	skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(memory))) % uintptr(os.Getpagesize()))
	_ = syscall.Madvise(memory[min(skip, len(memory)):], syscall.MADV_HUGEPAGE)
}
