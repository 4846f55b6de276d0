package alphabeta

import (
	"os"
	"syscall"
	"unsafe"
)

// preferHugePages asks for a table's memory in huge pages. A fresh small page
// faults once when probed and again when stored to, and the second fault
// interrupts every other core that searches.
func preferHugePages(buckets []bucket) {
	memory := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(buckets))), len(buckets)*bucketBytes)
	// Advice must start on a page. Where it is refused, the table works as it is.
	offset := int(-uintptr(unsafe.Pointer(unsafe.SliceData(memory))) % uintptr(os.Getpagesize()))
	_ = syscall.Madvise(memory[min(offset, len(memory)):], syscall.MADV_HUGEPAGE)
}
