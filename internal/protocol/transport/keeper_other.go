//go:build unix && !linux

package transport

import (
	"os"
	"syscall"
)

func ownBinary() (string, error) { return os.Executable() }

// adopt returns how to start the program. Here a keeper can reach only the
// program's process group.
func adopt() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killAdopted() {}
