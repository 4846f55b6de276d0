//go:build !linux

package hugepages

func adviseHugePages([]byte) {}
