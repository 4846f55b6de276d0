package alphabeta

import (
	"sync/atomic"
	"unsafe"
)

// Words is the memory of a table with entries of its own design, in groups that share a cache line.
type Words [][len(bucket{})]atomic.Uint64

// NewWords returns so many megabytes, in huge pages where the system has them.
func NewWords(megabytes int) Words {
	buckets := NewTable(megabytes).buckets
	return unsafe.Slice((*[len(bucket{})]atomic.Uint64)(&buckets[0]), len(buckets))
}

// Prefetch starts to bring a group from memory.
func (w Words) Prefetch(group uint64) { prefetch((*bucket)(&w[group])) }
