//go:build !arm64

package nnue

// These are never called, since hasNEON is false.

func updateNEON(_ *sums, old, input *uint8, rows *uint8, features *uint16)        {}
func propagateNEON(ours, theirs *sums, weights *int16, bias, output *int32) int32 { return 0 }
