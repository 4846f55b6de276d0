//go:build !arm64

package policy

// This is never called, since hasNEON is false.
func forwardNEON(rows, outputRows *int8, active *uint16, features int, moves *uint16, count int, outputs *int32) {
}
