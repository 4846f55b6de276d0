//go:build unix

package job

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// lock takes a lock that ends with the process, and reports false if another
// has it. Where a cluster's file system has no locks, the job goes ahead.
func lock(f *os.File) bool {
	return unix.Flock(int(f.Fd()), unix.LOCK_EX|unix.LOCK_NB) != unix.EWOULDBLOCK
}

func unlock(f *os.File) { _ = unix.Flock(int(f.Fd()), unix.LOCK_UN) } // closing unlocks too

// CPUTime returns the processor time that the process has used.
func CPUTime() time.Duration {
	var usage unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &usage) // fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
