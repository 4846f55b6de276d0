package hugepages

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
)

// spareMB is what a process needs beside its tables: the heap grows in steps of 64 MB,
// and a search has its threads and its garbage.
const spareMB = 128

// Check refuses tables of so many megabytes if the process cannot have them all. Ask before
// reserving any whose size a user chose, since Go ends a program whose allocation fails.
func Check(megabytes ...int) error {
	const overhead = 32 // the runtime's records of a table take less than this fraction of it
	sizes := []int64{spareMB << 20}
	total := 0
	for _, size := range megabytes {
		if size > 0 {
			sizes = append(sizes, int64(size+size/overhead)<<20)
			total += size
		}
	}
	if total == 0 {
		return nil
	}
	if int64(total+spareMB)<<20 > containerLimit() || !available(sizes) {
		return fmt.Errorf("%d MB is more memory than Kishi can have here", total)
	}
	return nil
}

// available asks the system for blocks of memory, and gives them back untouched, which costs nothing.
func available(sizes []int64) bool {
	for _, size := range sizes {
		release, err := reserve(size)
		if err != nil {
			return false
		}
		defer release()
	}
	return true
}

// containerLimit returns the bytes that a Linux container's cgroup may use. Past them a
// request is granted, and the process is killed once it touches the memory.
func containerLimit() int64 {
	for _, path := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		text, _ := os.ReadFile(path) // a missing file is no limit, like the word "max"
		if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
			return limit
		}
	}
	return math.MaxInt64
}
