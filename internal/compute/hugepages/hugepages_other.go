//go:build !linux

package hugepages

func preferHuge([]byte) {}
