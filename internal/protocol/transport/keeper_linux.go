package transport

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// ownBinary still works once the file has been rebuilt or removed.
func ownBinary() (string, error) { return "/proc/self/exe", nil }

// adopt makes the keeper the parent of every orphan among its descendants, even
// one that has left the program's group, and returns how to start the program.
func adopt() *syscall.SysProcAttr {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it the group is still killed
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// killAdopted kills the keeper's children until none is left. Each one's own
// children become the keeper's as it dies.
func killAdopted() {
	for deadline := time.Now().Add(5 * time.Second); time.Now().Before(deadline); {
		switch pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); {
		case err == syscall.ECHILD:
			return
		case pid == 0:
			for _, child := range children() {
				_ = syscall.Kill(child, syscall.SIGKILL) // it may be dying already
			}
			time.Sleep(time.Millisecond)
		}
	}
}

func children() (pids []int) {
	self := strconv.Itoa(os.Getpid())
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// The line is "pid (name) state parent ...", and a name may hold anything.
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > 1 && string(fields[1]) == self {
			pids = append(pids, pid)
		}
	}
	return pids
}
