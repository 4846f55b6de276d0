//go:build !linux && !darwin && !windows

package socketowner

func owns(socket) bool { return false }
