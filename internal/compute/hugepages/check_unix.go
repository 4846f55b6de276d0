//go:build unix

package hugepages

import "syscall"

func reserve(bytes int64) (release func() error, err error) {
	block, err := syscall.Mmap(-1, 0, int(bytes), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	return func() error { return syscall.Munmap(block) }, err
}
