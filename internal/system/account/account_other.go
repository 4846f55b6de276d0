//go:build !linux && !darwin && !windows

package account

func owns(socket) bool { return false }
