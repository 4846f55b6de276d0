//go:build unix && !linux

package transport

import (
	"os"
	"syscall"
)

func ownBinary() (string, error) { return os.Executable() }

// becomeSubreaper only returns how to start the program. These systems have no
// subreaper, so a supervisor can reach only the program's process group.
func becomeSubreaper() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killOrphans() {}
