//go:build !amd64

package nnue

// These are never called, since hasAVX2 and hasAVX512 are false.

func updateAVX2(_ *sums, old, input *uint8, rows *uint8, features *uint16)          {}
func propagateAVX2(ours, theirs *sums, weights *int16, bias, output *int32) int32   { return 0 }
func updateAVX512(_ *sums, old, input *uint8, rows *uint8, features *uint16)        {}
func propagateAVX512(ours, theirs *sums, weights *int16, bias, output *int32) int32 { return 0 }
