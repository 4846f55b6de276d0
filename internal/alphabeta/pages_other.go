//go:build !linux

package alphabeta

// preferHugePages has nothing to ask for: only Linux gives huge pages on advice.
func preferHugePages([]bucket) {}
