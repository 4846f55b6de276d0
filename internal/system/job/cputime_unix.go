//go:build unix

package job

import (
	"time"

	"golang.org/x/sys/unix"
)

// CPUTime returns the processor time that the process has used.
func CPUTime() time.Duration {
	var usage unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &usage) // fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
