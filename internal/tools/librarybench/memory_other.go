//go:build !linux

package main

import "os"

func peakMemory(*os.ProcessState) string { return "measured only on Linux" }
