//go:build !amd64

package policy

// This is never called, since hasAVX2 is false.
func forwardAVX2(rows, outputRows *int8, active *uint16, features int, moves *uint16, count int, outputs *int32) {
}
