package job

import (
	"time"

	"golang.org/x/sys/windows"
)

// CPUTime returns the processor time that the process has used.
func CPUTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	// It fails only on a bad handle.
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user)
	ticks := func(t windows.Filetime) int64 { return int64(t.HighDateTime)<<32 | int64(t.LowDateTime) }
	return time.Duration(ticks(kernel)+ticks(user)) * 100 * time.Nanosecond
}
