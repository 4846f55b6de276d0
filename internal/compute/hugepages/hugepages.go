// Package hugepages reserves large tables that are read at random, and tells beforehand whether they fit.
//
// [Make] allocates in Go's heap and [Unmanaged] outside it. [Check] tests a size first.
package hugepages

import "unsafe"

// Make is make([]T, n), in huge pages where the system offers them. That spares most
// TLB misses, and the page faults of fresh small pages,
// each of which interrupts every other core that searches.
func Make[T any](n int) []T {
	table := make([]T, n)
	if n > 0 {
		bytes := uintptr(n) * unsafe.Sizeof(table[0])
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), bytes))
	}
	return table
}
