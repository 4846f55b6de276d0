package testenv

import (
	"bytes"
	"slices"
)

// Patched returns a copy of some data with a patch written over it, which may run past its
// end. It lets a fuzzer's short inputs reach any part of a large file.
func Patched(data []byte, at uint32, patch []byte) []byte {
	start := int(at % uint32(len(data)+1))
	return slices.Concat(data[:start], patch, data[min(start+len(patch), len(data)):])
}

// Tiled returns so many bytes that repeat a tile, or zeros if that is empty.
func Tiled(tile []byte, size int) []byte {
	if len(tile) == 0 {
		return make([]byte, size)
	}
	return bytes.Repeat(tile, size/len(tile)+1)[:size]
}
