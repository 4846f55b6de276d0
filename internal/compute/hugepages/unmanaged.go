package hugepages

import "runtime"

// Unmanaged is make([]T, n) outside Go's heap, for a T without pointers. The table lasts
// as long as its owner. Go lets garbage grow as large as the heap is, so a large table in
// the heap would in time double the memory of a program that makes any.
func Unmanaged[T, Owner any](owner *Owner, n int) []T {
	table := Reserve[T](n)
	runtime.AddCleanup(owner, func(r Reserved[T]) { r.Release() }, table)
	return table.Elements
}
