//go:build !amd64 && !arm64

package kernel

func vectorSets() []Set { return nil }

// EightBitSets lists those that this processor can run, the fastest first.
func EightBitSets() []EightBit { return nil }
