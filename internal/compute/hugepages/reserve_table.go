package hugepages

import (
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// Reserved is a zeroed table outside Go's heap. A page of it takes memory only once it is touched.
// T must hold no pointers.
type Reserved[T any] struct {
	Elements []T
	memory   mmap.MMap
}

// Reserve returns a table of n elements, which lasts until it is released.
func Reserve[T any](n int) Reserved[T] {
	var element T
	memory, err := mmap.MapRegion(nil, n*int(unsafe.Sizeof(element)), mmap.RDWR, mmap.ANON, 0)
	if err != nil {
		panic(err) // as make would; Check tells beforehand
	}
	return Reserved[T]{Elements: unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n), memory: memory}
}

// UseHugePages asks for huge pages, for a table that is read at random.
func (r *Reserved[T]) UseHugePages() { adviseHugePages(r.memory) }

// Release gives the memory back at once.
func (r *Reserved[T]) Release() {
	r.Elements = nil
	_ = r.memory.Unmap() // it fails only if it was released before
}
