//go:build unix

package hugepages

import "syscall"

func reserve(bytes int64) (release func() error, err error) {
	const protection = syscall.PROT_READ | syscall.PROT_WRITE
	block, err := syscall.Mmap(-1, 0, int(bytes), protection, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	return func() error { return syscall.Munmap(block) }, err
}
