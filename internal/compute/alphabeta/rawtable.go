package alphabeta

import (
	"sync/atomic"
	"unsafe"
)

// RawTable is the memory of a hash table with entries of its own design. No bucket crosses a cache line.
type RawTable [][len(bucket{})]atomic.Uint64

// NewRawTable returns so many megabytes, in huge pages where the system has them.
func NewRawTable(megabytes int) RawTable {
	buckets := NewTable(megabytes).buckets
	return unsafe.Slice((*[len(bucket{})]atomic.Uint64)(&buckets[0]), len(buckets))
}

// Prefetch starts to bring a bucket from memory.
func (t RawTable) Prefetch(index uint64) { prefetch((*bucket)(&t[index])) }
