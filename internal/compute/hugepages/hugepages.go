// Package hugepages reserves large tables that are read at random, and tells beforehand whether they fit.
package hugepages

import "unsafe"

// Make is make([]T, n), in huge pages where the system offers them. That spares most
// misses of the processor's cache of addresses, and the faults of fresh small pages,
// each of which interrupts every other core that searches.
func Make[T any](n int) []T {
	table := make([]T, n)
	if n > 0 {
		preferHuge(unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), uintptr(n)*unsafe.Sizeof(table[0])))
	}
	return table
}
