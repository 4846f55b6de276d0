package job

import (
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// Windows keeps readers out of a locked range, so the lock is far past the end.
func farByte() *windows.Overlapped { return &windows.Overlapped{OffsetHigh: 1 << 30} }

// lock takes a lock that ends with the process, and reports false if another has it.
func lock(f *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	return windows.LockFileEx(windows.Handle(f.Fd()), flags, 0, 1, 0, farByte()) != windows.ERROR_LOCK_VIOLATION
}

func unlock(f *os.File) { _ = windows.UnlockFileEx(windows.Handle(f.Fd()), 0, 1, 0, farByte()) } // closing unlocks too

// CPUTime returns the processor time that the process has used.
func CPUTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user) // fails only on a bad handle
	ticks := func(t windows.Filetime) int64 { return int64(t.HighDateTime)<<32 | int64(t.LowDateTime) }
	return time.Duration(ticks(kernel)+ticks(user)) * 100 * time.Nanosecond
}
