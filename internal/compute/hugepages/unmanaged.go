package hugepages

import (
	"runtime"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// Unmanaged is make([]T, n) outside Go's heap, for a T without pointers. The table lasts
// as long as its owner. Go lets garbage grow as large as the heap is, so a large table in
// the heap would in time double the memory of a program that makes any.
func Unmanaged[T, Owner any](owner *Owner, n int) []T {
	var element T
	memory, err := mmap.MapRegion(nil, n*int(unsafe.Sizeof(element)), mmap.RDWR, mmap.ANON, 0)
	if err != nil {
		panic(err) // as make would; Check tells beforehand
	}
	runtime.AddCleanup(owner, func(m mmap.MMap) { _ = m.Unmap() }, memory)
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n)
}
