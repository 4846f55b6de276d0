package main

import (
	"fmt"
	"os"
	"syscall"
)

func peakMemory(ended *os.ProcessState) string {
	return fmt.Sprint(ended.SysUsage().(*syscall.Rusage).Maxrss*1024/1e6, " MB")
}
